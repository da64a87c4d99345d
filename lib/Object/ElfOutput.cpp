//===- ElfOutput.cpp - Streams to an ELF object ---------------------------===//
//
// Every offset is known by now, so relocations go straight to MC's ELF writer.
// As fixups, each would need an expression and be evaluated after the last
// method, when no other thread has work.
//
//===----------------------------------------------------------------------===//

#include "LineTable.h"
#include "Output.h"
#include "UnwindTable.h"
#include "dexmlir/Support/Counter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/MC/MCValue.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Process.h"

#include <sys/mman.h>

using namespace dexmlir;
using namespace dexmlir::object;

static Counter numRelocations("object", "relocations");

namespace {
class ElfOutput final : public Output {
public:
  ElfOutput(llvm::MCContext &context, const target::Target &target,
            llvm::raw_pwrite_stream &stream);

  void reserve(size_t numMethods) override {
    getRelocations().reserve(numMethods * kAmpleReferencesPerMethod);
  }
  void align(const PlacedCode &placed) override;
  void emitCode(const PlacedCode &placed) override;
  void emitData(llvm::MCSection *section, Blob blob) override;
  void finish() override;

private:
  using Relocations = std::vector<llvm::ELFRelocationEntry>;

  llvm::MCELFStreamer &getElf() {
    return static_cast<llvm::MCELFStreamer &>(*streamer);
  }
  /// Those of the current section.
  Relocations &getRelocations() {
    return getElf().getWriter().Relocations[static_cast<llvm::MCSectionELF *>(
        streamer->getCurrentSectionOnly())];
  }
  void relocate(Relocations &relocations, uint32_t offset, unsigned type,
                Address to);
  unsigned getRelocationType(Blob::Width width);

  void emitMappingSymbols(const PlacedCode &placed);

  const target::Target &target;
  UnwindTable unwindTable;
  uint32_t codeSize = 0;
  std::vector<uint8_t> patched;
};
} // namespace

ElfOutput::ElfOutput(llvm::MCContext &context, const target::Target &target,
                     llvm::raw_pwrite_stream &stream)
    : target(target), unwindTable(context) {
  const llvm::Target &machine = target.getLLVMTarget();
  std::unique_ptr<llvm::MCAsmBackend> backend(machine.createMCAsmBackend(
      target.getSubtargetInfo(), target.getRegisterInfo(),
      target.getOptions()));
  auto writer = backend->createObjectWriter(stream);
  // A target's own streamer would mark code that comes as bytes as data.
  streamer.reset(llvm::createELFStreamer(context, std::move(backend),
                                         std::move(writer), nullptr));
}

void ElfOutput::relocate(Relocations &relocations, uint32_t offset,
                         unsigned type, Address to) {
  if (!to.symbol->isUsedInReloc()) {
    getElf().getAssembler().registerSymbol(*to.symbol);
    to.symbol->setUsedInReloc();
  }
  ++numRelocations;
  relocations.emplace_back(offset,
                           static_cast<const llvm::MCSymbolELF *>(to.symbol),
                           type, to.addend);
}

/// ARM64's tools tell data from instructions by the symbols $d and $x.
void ElfOutput::emitMappingSymbols(const PlacedCode &placed) {
  llvm::MCContext &context = streamer->getContext();
  auto mark = [&](StringRef name, uint32_t offset) {
    streamer->emitAssignment(
        context.createLocalSymbol(name),
        llvm::MCBinaryExpr::createAdd(
            llvm::MCSymbolRefExpr::create(placed.sectionBegin, context),
            llvm::MCConstantExpr::create(placed.offset + offset, context),
            context));
  };
  const target::CompiledMethod &compiled = placed.compiled;
  if (!placed.offset)
    mark("$x", 0);
  if (compiled.dataOffset != compiled.code.size()) {
    mark("$d", compiled.dataOffset);
    mark("$x", compiled.code.size());
  }
}

/// With bytes, since MC would keep a fragment for each alignment.
void ElfOutput::align(const PlacedCode &placed) {
  streamer->getCurrentSectionOnly()->ensureMinAlignment(
      llvm::Align(placed.compiled.alignment));
  llvm::SmallString<32> padding;
  llvm::raw_svector_ostream stream(padding);
  getElf().getAssembler().getBackend().writeNopData(
      stream, placed.offset - codeSize, &target.getSubtargetInfo());
  streamer->emitBytes(padding);
}

void ElfOutput::emitCode(const PlacedCode &placed) {
  const target::CompiledMethod &compiled = placed.compiled;
  codeSize = placed.offset + compiled.code.size();
  patched = compiled.code;
  Relocations &relocations = getRelocations();
  for (const target::Relocation &relocation : compiled.relocations) {
    Address to = placed.addresses[relocation.symbol];
    to.addend += relocation.addend;
    uint32_t offset = placed.offset + relocation.offset;
    if (!to.codeOffset ||
        !target.patch(relocation.type, &patched[relocation.offset],
                      *to.codeOffset + to.addend - offset))
      relocate(relocations, offset, relocation.type, to);
  }
  unwindTable.add(compiled, {placed.sectionBegin, int32_t(placed.offset)});
  if (streamer->getContext().getTargetTriple().isAArch64())
    emitMappingSymbols(placed);

  StringRef code = llvm::toStringRef(patched);
  for (uint32_t offset = 0; offset < code.size();) {
    uint32_t next = placed.lines ? placed.lines->reach(offset) : code.size();
    streamer->emitBytes(code.slice(offset, next));
    offset = next;
  }
}

unsigned ElfOutput::getRelocationType(Blob::Width width) {
  auto kind =
      width == Blob::Width::Absolute64 ? llvm::FK_Data_8 : llvm::FK_Data_4;
  bool isRelative = width == Blob::Width::Relative32;
  return getElf().getWriter().TargetObjectWriter->getRelocType(
      llvm::MCFixup::create(0, nullptr, kind, isRelative),
      llvm::MCValue::get(streamer->getCurrentSectionOnly()->getBeginSymbol()),
      isRelative);
}

/// Gives the system the pages that lie wholly within these bytes.
static void releasePages(StringRef bytes) {
  size_t size = bytes.size(), page = llvm::sys::Process::getPageSizeEstimate();
  void *first = const_cast<char *>(bytes.data());
  if (std::align(page, page, first, size))
    madvise(first, llvm::alignDown(size, page), MADV_DONTNEED);
}

void ElfOutput::emitData(llvm::MCSection *section, Blob blob) {
  streamer->switchSection(section);
  streamer->emitValueToAlignment(llvm::Align(blob.alignment));
  StringRef bytes(blob.bytes.data(), blob.bytes.size());
  uint32_t done = 0;
  // MC copies the bytes, and the two copies together would be the peak.
  auto advance = [&](uint32_t end) {
    constexpr uint32_t kStep = 1 << 20;
    while (done < end) {
      uint32_t next = std::min<uint32_t>(end, llvm::alignTo(done + 1, kStep));
      streamer->emitBytes(bytes.slice(done, next));
      if ((done = next) % kStep == 0)
        releasePages(bytes.slice(done - kStep, done));
    }
  };
  for (const Blob::Label &label : blob.labels) {
    advance(label.offset);
    emitLabel(label);
  }
  advance(bytes.size());
  blob.bytes = SmallVector<char, 0>();

  const unsigned types[] = {getRelocationType(Blob::Width::Absolute32),
                            getRelocationType(Blob::Width::Absolute64),
                            getRelocationType(Blob::Width::Relative32)};
  Relocations &relocations = getRelocations();
  relocations.reserve(blob.references.size());
  for (const Blob::Reference &reference : blob.references)
    relocate(relocations, reference.offset, types[unsigned(reference.width)],
             {reference.symbol, reference.addend});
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
