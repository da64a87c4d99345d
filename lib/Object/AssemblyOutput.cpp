//===- AssemblyOutput.cpp - Streams to assembly text ----------------------===//

#include "LineTable.h"
#include "Output.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormattedStream.h"

using namespace dexmlir;
using namespace dexmlir::object;
using target::FrameRule;

namespace {
class AssemblyOutput final : public Output {
public:
  AssemblyOutput(llvm::MCContext &context, const target::Target &target,
                 raw_ostream &stream);

  bool needsListings() const override { return true; }
  void align(const PlacedCode &placed) override {
    streamer->addBlankLine();
    streamer->emitCodeAlignment(llvm::Align(placed.compiled.alignment),
                                &target.getSubtargetInfo());
  }
  void emitCode(const PlacedCode &placed) override;
  void emitData(llvm::MCSection *section, Blob blob) override;

private:
  const llvm::MCExpr *toExpression(Address address);
  void emitFrameRule(const FrameRule &rule);

  const target::Target &target;
};
} // namespace

AssemblyOutput::AssemblyOutput(llvm::MCContext &context,
                               const target::Target &target,
                               raw_ostream &stream)
    : target(target) {
  const llvm::MCAsmInfo &info = target.getAsmInfo();
  std::unique_ptr<llvm::MCInstPrinter> printer(
      target.getLLVMTarget().createMCInstPrinter(
          target.getTriple(), info.getAssemblerDialect(), info,
          target.getInstrInfo(), target.getRegisterInfo()));
  streamer.reset(target.getLLVMTarget().createAsmStreamer(
      context, std::make_unique<llvm::formatted_raw_ostream>(stream),
      std::move(printer), nullptr, nullptr));
}

const llvm::MCExpr *AssemblyOutput::toExpression(Address address) {
  llvm::MCContext &context = streamer->getContext();
  const auto *symbol = llvm::MCSymbolRefExpr::create(address.symbol, context);
  if (!address.addend)
    return symbol;
  return llvm::MCBinaryExpr::createAdd(
      symbol, llvm::MCConstantExpr::create(address.addend, context), context);
}

void AssemblyOutput::emitFrameRule(const FrameRule &rule) {
  switch (rule.kind) {
  case FrameRule::CfaOffset:
    return streamer->emitCFIDefCfaOffset(rule.value);
  case FrameRule::Saved:
    return streamer->emitCFIOffset(rule.dwarfRegister, rule.value);
  }
}

void AssemblyOutput::emitCode(const PlacedCode &placed) {
  ArrayRef<FrameRule> rules = placed.compiled.frameRules;
  streamer->emitCFIStartProc(/*IsSimple=*/false);
  target.emitListing(
      placed.compiled, *streamer,
      [&](unsigned symbol) { return toExpression(placed.addresses[symbol]); },
      [&](uint32_t offset) {
        while (!rules.empty() && rules.front().offset <= offset)
          emitFrameRule(rules.consume_front());
        if (placed.lines)
          placed.lines->reach(offset);
      });
  streamer->emitCFIEndProc();
}

void AssemblyOutput::emitData(llvm::MCSection *section, Blob blob) {
  streamer->switchSection(section);
  streamer->emitValueToAlignment(llvm::Align(blob.alignment));
  StringRef bytes(blob.bytes.data(), blob.bytes.size());
  ArrayRef<Blob::Label> labels = blob.labels;
  uint32_t done = 0;
  auto emitBytes = [&](uint32_t end) {
    StringRef piece = bytes.slice(done, end);
    if (piece.find_first_not_of('\0') == StringRef::npos)
      streamer->emitZeros(piece.size());
    else
      streamer->emitBytes(piece);
    done = end;
  };
  auto advance = [&](uint32_t end) {
    while (!labels.empty() && labels.front().offset <= end) {
      emitBytes(labels.front().offset);
      emitLabel(labels.consume_front());
    }
    emitBytes(end);
  };

  llvm::sort(blob.references, [](const auto &first, const auto &second) {
    return first.offset < second.offset;
  });
  for (const Blob::Reference &reference : blob.references) {
    advance(reference.offset);
    unsigned size = reference.width == Blob::Width::Absolute64 ? 8 : 4;
    const llvm::MCExpr *value =
        toExpression({reference.symbol, reference.addend});
    if (reference.width == Blob::Width::Relative32) {
      llvm::MCSymbol *here = streamer->getContext().createTempSymbol();
      streamer->emitLabel(here);
      value = llvm::MCBinaryExpr::createSub(value, toExpression({here}),
                                            streamer->getContext());
    }
    streamer->emitValue(value, size);
    done += size;
  }
  advance(bytes.size());
}

std::unique_ptr<Output>
object::createAssemblyOutput(llvm::MCContext &context,
                             const target::Target &target,
                             raw_ostream &stream) {
  return std::make_unique<AssemblyOutput>(context, target, stream);
}
