//===- ElfOutput.cpp - Streams to an ELF object ---------------------------===//

#include "ElfStreamer.h"
#include "LineTable.h"
#include "Output.h"
#include "UnwindTable.h"
#include "dexmlir/Support/Counter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/MC/TargetRegistry.h"

using namespace dexmlir;
using namespace dexmlir::object;

static Counter numRelocations("object", "relocations");

namespace {
class ElfOutput final : public Output {
public:
  ElfOutput(llvm::MCContext &context, const target::Target &target,
            llvm::raw_pwrite_stream &stream);

  void emitCode(const PlacedMethod &placed) override;
  void emitData(llvm::MCSection *section, Blob blob) override;
  void finish() override;

private:
  ElfStreamer &getElf() { return static_cast<ElfStreamer &>(*streamer); }
  void emitMappingSymbols(const PlacedMethod &placed);

  UnwindTable unwindTable;
  SmallVector<Address, 0> addresses;
};
} // namespace

ElfOutput::ElfOutput(llvm::MCContext &context, const target::Target &target,
                     llvm::raw_pwrite_stream &stream)
    : unwindTable(context) {
  const llvm::Target &machine = target.getLLVMTarget();
  std::unique_ptr<llvm::MCAsmBackend> backend(machine.createMCAsmBackend(
      target.getSubtargetInfo(), target.getRegisterInfo(),
      target.getOptions()));
  streamer = std::make_unique<ElfStreamer>(context, std::move(backend), stream);
}

/// ARM64's tools tell data from instructions by the symbols $d and $x.
void ElfOutput::emitMappingSymbols(const PlacedMethod &placed) {
  llvm::MCContext &context = streamer->getContext();
  auto mark = [&](StringRef name, uint32_t offset) {
    getElf().emitLabelAt(context.createLocalSymbol(name),
                         placed.offset + offset);
  };
  const target::CompiledMethod &compiled = placed.compiled;
  if (!placed.offset)
    mark("$x", 0);
  if (compiled.dataOffset != compiled.code.size()) {
    mark("$d", compiled.dataOffset);
    mark("$x", compiled.code.size());
  }
}

void ElfOutput::emitCode(const PlacedMethod &placed) {
  const target::CompiledMethod &compiled = placed.compiled;
  addresses.clear();
  for (const target::Symbol &symbol : compiled.symbols)
    addresses.push_back(placed.getAddress(symbol));
  for (const target::Relocation &relocation : compiled.relocations) {
    Address to = addresses[relocation.symbol];
    to.addend += relocation.addend;
    getElf().relocate(placed.offset + relocation.offset, relocation.type, to);
  }
  numRelocations += compiled.relocations.size();
  unwindTable.add(compiled, {placed.sectionBegin, int32_t(placed.offset)});
  if (streamer->getContext().getTargetTriple().isAArch64())
    emitMappingSymbols(placed);

  StringRef code = llvm::toStringRef(compiled.code);
  for (uint32_t offset = 0; offset < code.size();) {
    uint32_t next = placed.lines ? placed.lines->reach(offset) : code.size();
    streamer->emitBytes(code.slice(offset, next));
    offset = next;
  }
}

void ElfOutput::emitData(llvm::MCSection *section, Blob blob) {
  streamer->switchSection(section);
  for (const Blob::Label &label : blob.labels) {
    describe(label);
    getElf().emitLabelAt(label.symbol, label.offset);
  }
  getElf().emitContents(blob);
  numRelocations += blob.references.size();
}

void ElfOutput::finish() {
  emitData(streamer->getContext().getObjectFileInfo()->getEHFrameSection(),
           unwindTable.take());
  Output::finish();
}

std::unique_ptr<Output>
object::createElfOutput(llvm::MCContext &context, const target::Target &target,
                        llvm::raw_pwrite_stream &stream) {
  return std::make_unique<ElfOutput>(context, target, stream);
}
