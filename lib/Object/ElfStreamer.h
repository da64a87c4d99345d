//===- ElfStreamer.h - An MC streamer that writes in one pass ---*- C++ -*-===//
//
// MC's own streamer holds the whole object until the end, as fragments whose
// sizes may yet change, and then lays it out while no other thread has work.
// Our code comes relaxed, so a label's offset is final at once.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_OBJECT_ELFSTREAMER_H
#define DEXMLIR_LIB_OBJECT_ELFSTREAMER_H

#include "ElfFile.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCStreamer.h"

namespace dexmlir::object {

/// Takes bytes, labels, expressions of them and line directives, but no
/// instructions. The first section is written at once, so it can hold no
/// expression.
class ElfStreamer final : public llvm::MCStreamer {
public:
  ElfStreamer(llvm::MCContext &context,
              std::unique_ptr<llvm::MCAsmBackend> backend,
              llvm::raw_pwrite_stream &stream);

  // Each takes offsets in the current section.
  void emitLabelAt(llvm::MCSymbol *symbol, uint32_t offset);
  void relocate(uint32_t offset, unsigned type, Address to) {
    file.relocate(*section, offset, type, to);
  }
  /// Takes its bytes and references as those of the section, which is empty.
  void emitContents(Blob &blob);

  void emitLabel(llvm::MCSymbol *symbol, llvm::SMLoc = {}) override {
    emitLabelAt(symbol, section->size);
  }
  bool emitSymbolAttribute(llvm::MCSymbol *symbol,
                           llvm::MCSymbolAttr attribute) override;
  void emitELFSize(llvm::MCSymbol *symbol, const llvm::MCExpr *size) override;
  void emitCommonSymbol(llvm::MCSymbol *, uint64_t, llvm::Align) override {
    llvm_unreachable("an object has no common symbols");
  }

  void emitBytes(StringRef bytes) override;
  void emitValueImpl(const llvm::MCExpr *value, unsigned size,
                     llvm::SMLoc) override;
  void emitULEB128Value(const llvm::MCExpr *value) override;
  using MCStreamer::emitFill;
  void emitFill(const llvm::MCExpr &count, uint64_t byte, llvm::SMLoc) override;
  void emitValueToAlignment(llvm::Align alignment, int64_t byte = 0,
                            uint8_t = 1, unsigned = 0) override;
  void emitCodeAlignment(llvm::Align alignment,
                         const llvm::MCSubtargetInfo *subtarget,
                         unsigned) override;

  void emitDwarfLocDirective(unsigned fileNumber, unsigned line,
                             unsigned column, unsigned flags, unsigned isa,
                             unsigned discriminator, StringRef,
                             StringRef) override;
  void emitDwarfAdvanceLineAddr(int64_t lineDelta, const llvm::MCSymbol *last,
                                const llvm::MCSymbol *label,
                                unsigned pointerSize) override;
  void emitDwarfLineEndEntry(llvm::MCSection *code, llvm::MCSymbol *last,
                             llvm::MCSymbol *end) override;
  void finishImpl() override;

private:
  /// Room for an expression, whose labels may be still to come.
  struct Hole {
    const llvm::MCExpr *value;
    ElfFile::Section *section;
    uint32_t offset;
    uint8_t size;
    bool isUleb;
  };

  void changeSection(llvm::MCSection *next, uint32_t subsection) override;
  /// The padding that the current section needs.
  uint64_t align(llvm::Align alignment);
  unsigned getRelocationType(Blob::Width width) const;
  void addHole(const llvm::MCExpr *value, uint8_t size, bool isUleb);
  void fill(const Hole &hole);

  std::unique_ptr<llvm::MCAsmBackend> backend;
  const bool isAArch64;
  ElfFile file;
  ElfFile::Section *section = nullptr;
  std::deque<Hole> holes;
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_ELFSTREAMER_H
