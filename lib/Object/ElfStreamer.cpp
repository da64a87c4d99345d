//===- ElfStreamer.cpp - An MC streamer that writes in one pass -----------===//

#include "ElfStreamer.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCValue.h"

using namespace dexmlir;
using namespace dexmlir::object;
using namespace llvm::ELF;
using llvm::MCExpr;
using llvm::MCSymbol;
using llvm::MCSymbolELF;

/// Enough for 32 bits.
static constexpr uint8_t kPaddedUlebSize = 5;

ElfStreamer::ElfStreamer(llvm::MCContext &context,
                         std::unique_ptr<llvm::MCAsmBackend> backend,
                         llvm::raw_pwrite_stream &stream)
    : MCStreamer(context), backend(std::move(backend)),
      isAArch64(context.getTargetTriple().isAArch64()),
      file(stream, isAArch64 ? EM_AARCH64 : EM_X86_64) {}

void ElfStreamer::changeSection(llvm::MCSection *next, uint32_t subsection) {
  MCStreamer::changeSection(next, subsection);
  section = &file.getSection(*next);
}

//===----------------------------------------------------------------------===//
// Symbols
//===----------------------------------------------------------------------===//

void ElfStreamer::emitLabelAt(MCSymbol *symbol, uint32_t offset) {
  MCStreamer::emitLabel(symbol);
  symbol->setOffset(offset);
  if (!symbol->isTemporary() &&
      symbol != getCurrentSectionOnly()->getBeginSymbol())
    file.addSymbol(*symbol);
}

bool ElfStreamer::emitSymbolAttribute(MCSymbol *symbol,
                                      llvm::MCSymbolAttr attribute) {
  auto &elf = static_cast<MCSymbolELF &>(*symbol);
  switch (attribute) {
  case llvm::MCSA_Global:
    elf.setBinding(STB_GLOBAL);
    break;
  case llvm::MCSA_Weak:
    elf.setBinding(STB_WEAK);
    break;
  case llvm::MCSA_ELF_TypeFunction:
    elf.setType(STT_FUNC);
    break;
  case llvm::MCSA_ELF_TypeObject:
    elf.setType(STT_OBJECT);
    break;
  default:
    llvm::reportFatalInternalError("unexpected attribute of a symbol");
  }
  file.addSymbol(elf);
  return true;
}

void ElfStreamer::emitELFSize(MCSymbol *symbol, const MCExpr *size) {
  static_cast<MCSymbolELF *>(symbol)->setSize(size);
}

//===----------------------------------------------------------------------===//
// Bytes
//===----------------------------------------------------------------------===//

void ElfStreamer::emitBytes(StringRef bytes) { file.append(*section, bytes); }

unsigned ElfStreamer::getRelocationType(Blob::Width width) const {
  constexpr unsigned x86[] = {R_X86_64_32, R_X86_64_64, R_X86_64_PC32};
  constexpr unsigned arm[] = {R_AARCH64_ABS32, R_AARCH64_ABS64,
                              R_AARCH64_PREL32};
  return (isAArch64 ? arm : x86)[unsigned(width)];
}

void ElfStreamer::emitContents(Blob &blob) {
  assert(!section->size);
  align(llvm::Align(blob.alignment));
  section->size = blob.bytes.size();
  section->bytes = std::move(blob.bytes);
  for (const Blob::Reference &reference : blob.references)
    relocate(reference.offset, getRelocationType(reference.width),
             {reference.symbol, reference.addend});
}

void ElfStreamer::emitFill(const MCExpr &count, uint64_t byte, llvm::SMLoc) {
  emitBytes(
      std::string(cast<llvm::MCConstantExpr>(count).getValue(), char(byte)));
}

uint64_t ElfStreamer::align(llvm::Align alignment) {
  getCurrentSectionOnly()->ensureMinAlignment(alignment);
  return llvm::offsetToAlignment(section->size, alignment);
}

void ElfStreamer::emitValueToAlignment(llvm::Align alignment, int64_t byte,
                                       uint8_t, unsigned) {
  file.append(*section, std::string(align(alignment), char(byte)));
}

void ElfStreamer::emitCodeAlignment(llvm::Align alignment,
                                    const llvm::MCSubtargetInfo *subtarget,
                                    unsigned) {
  SmallVector<char, 32> nops;
  llvm::raw_svector_ostream stream(nops);
  backend->writeNopData(stream, align(alignment), subtarget);
  file.append(*section, stream.str());
}

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

/// A symbol plus a number. Nothing if that takes labels that are yet to come.
static std::optional<llvm::MCValue> evaluate(const MCExpr &expression) {
  llvm::MCValue value;
  if (!expression.evaluateAsRelocatable(value, nullptr))
    return std::nullopt;
  const MCSymbol *added = value.getAddSym(), *subtracted = value.getSubSym();
  if (!subtracted)
    return value;
  if (!added || !added->isInSection() || !subtracted->isInSection() ||
      &added->getSection() != &subtracted->getSection())
    return std::nullopt;
  return llvm::MCValue::get(
      value.getConstant() +
      int64_t(added->getOffset() - subtracted->getOffset()));
}

void ElfStreamer::addHole(const MCExpr *value, uint8_t size, bool isUleb) {
  holes.push_back({value, section, uint32_t(section->size), size, isUleb});
  emitIntValue(0, size);
}

void ElfStreamer::emitValueImpl(const MCExpr *value, unsigned size,
                                llvm::SMLoc) {
  addHole(value, size, /*isUleb=*/false);
}

void ElfStreamer::emitULEB128Value(const MCExpr *value) {
  if (auto known = evaluate(*value); known && known->isAbsolute())
    emitULEB128IntValue(known->getConstant());
  else
    addHole(value, kPaddedUlebSize, /*isUleb=*/true);
}

void ElfStreamer::fill(const Hole &hole) {
  std::optional<llvm::MCValue> value = evaluate(*hole.value);
  if (!value)
    return getContext().reportError({}, "ELF cannot express a value");
  int64_t number = value->getConstant();
  auto *field = reinterpret_cast<uint8_t *>(&hole.section->bytes[hole.offset]);
  if (hole.isUleb) {
    llvm::encodeULEB128(number, field, hole.size);
    return;
  }
  if (value->isAbsolute()) {
    std::memcpy(field, &number, hole.size);
    return;
  }
  Address to = {const_cast<MCSymbol *>(value->getAddSym()), int32_t(number)};
  if (to.symbol->isTemporary())
    to = {to.symbol->getSection().getBeginSymbol(),
          int32_t(number + to.symbol->getOffset())};
  auto width = hole.size == sizeof(uint64_t) ? Blob::Width::Absolute64
                                             : Blob::Width::Absolute32;
  file.relocate(*hole.section, hole.offset, getRelocationType(width), to);
}

//===----------------------------------------------------------------------===//
// Line tables
//===----------------------------------------------------------------------===//

void ElfStreamer::emitDwarfLocDirective(unsigned fileNumber, unsigned line,
                                        unsigned column, unsigned flags,
                                        unsigned isa, unsigned discriminator,
                                        StringRef, StringRef) {
  getContext().setCurrentDwarfLoc(fileNumber, line, column, flags, isa,
                                  discriminator);
  llvm::MCDwarfLineEntry::make(this, getCurrentSectionOnly());
}

void ElfStreamer::emitDwarfAdvanceLineAddr(int64_t lineDelta,
                                           const MCSymbol *last,
                                           const MCSymbol *label,
                                           unsigned pointerSize) {
  if (!last) {
    emitInt8(llvm::dwarf::DW_LNS_extended_op);
    emitULEB128IntValue(1 + pointerSize);
    emitInt8(llvm::dwarf::DW_LNE_set_address);
    emitSymbolValue(label, pointerSize);
  }
  llvm::MCDwarfLineAddr::Emit(
      this, {}, lineDelta, last ? label->getOffset() - last->getOffset() : 0);
}

void ElfStreamer::emitDwarfLineEndEntry(llvm::MCSection *code, MCSymbol *last,
                                        MCSymbol *end) {
  if (!end)
    end = endSection(code);
  switchSection(getContext().getObjectFileInfo()->getDwarfLineSection());
  emitDwarfAdvanceLineAddr(/*end of the sequence*/ INT64_MAX, last, end,
                           getContext().getAsmInfo()->getCodePointerSize());
}

void ElfStreamer::finishImpl() {
  llvm::MCDwarfLineTable::emit(this, {});
  for (const Hole &hole : holes)
    fill(hole);
  file.finish();
}
