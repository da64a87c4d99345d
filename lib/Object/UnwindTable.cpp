//===- UnwindTable.cpp - .eh_frame, for debuggers and profilers -----------===//

#include "UnwindTable.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/MC/MCRegisterInfo.h"

using namespace dexmlir;
using namespace dexmlir::object;
using namespace llvm::dwarf;
using target::FrameRule;

static constexpr int kSlotSize = 8;
/// DW_CFA_offset has six bits for the register.
static constexpr unsigned kNumShortRegisters = 64;

/// Writes the one CIE, which holds the state at a method's entry.
UnwindTable::UnwindTable(llvm::MCContext &context) : context(context) {
  const llvm::MCAsmInfo &info = *context.getAsmInfo();
  const llvm::MCRegisterInfo &registers = *context.getRegisterInfo();
  constexpr char kVersion = 1, kSlotSizeAsSleb = -kSlotSize & 0x7f;

  uint32_t start = beginEntry();
  blob.bytes.append({kVersion, 'z', 'R', '\0'});
  appendUleb(blob.bytes, info.getMinInstAlignment());
  blob.bytes.push_back(kSlotSizeAsSleb);
  blob.bytes.push_back(
      char(registers.getDwarfRegNum(registers.getRARegister(), true)));
  blob.bytes.append({1, DW_EH_PE_pcrel | DW_EH_PE_sdata4});
  for (const llvm::MCCFIInstruction &rule : info.getInitialFrameState()) {
    if (rule.getOperation() == llvm::MCCFIInstruction::OpOffset) {
      addSavedRegister(rule.getRegister(), rule.getOffset());
      continue;
    }
    assert(rule.getOperation() == llvm::MCCFIInstruction::OpDefCfa);
    blob.bytes.push_back(DW_CFA_def_cfa);
    appendUleb(blob.bytes, rule.getRegister());
    appendUleb(blob.bytes, rule.getOffset());
  }
  endEntry(start);
}

uint32_t UnwindTable::beginEntry() {
  auto words = Record<uint32_t>::allocate(blob, 2);
  if (words.getOffset())
    blob.write(words[1].getOffset(), words[1].getOffset());
  return words.getOffset();
}

void UnwindTable::endEntry(uint32_t start) {
  uint32_t end = blob.allocate(0, sizeof(uint32_t));
  blob.write<uint32_t>(start, end - start - sizeof(uint32_t));
}

void UnwindTable::addSavedRegister(unsigned dwarfRegister,
                                   int64_t offsetFromCfa) {
  if (dwarfRegister < kNumShortRegisters) {
    blob.bytes.push_back(char(DW_CFA_offset | dwarfRegister));
  } else {
    blob.bytes.push_back(DW_CFA_offset_extended);
    appendUleb(blob.bytes, dwarfRegister);
  }
  appendUleb(blob.bytes, offsetFromCfa / -kSlotSize);
}

void UnwindTable::add(const target::CompiledMethod &method, Address code) {
  uint32_t start = beginEntry();
  auto range = Record<uint32_t>::allocate(blob, 2);
  blob.refer(range[0].getOffset(), code, Blob::Width::Relative32);
  blob.write<uint32_t>(range[1].getOffset(), method.code.size());
  appendUleb(blob.bytes, /*length of the augmentation=*/0);

  uint32_t offset = 0;
  for (const FrameRule &rule : method.frameRules) {
    if (rule.offset == method.code.size())
      break;
    llvm::MCDwarfFrameEmitter::encodeAdvanceLoc(context, rule.offset - offset,
                                                blob.bytes);
    offset = rule.offset;
    switch (rule.kind) {
    case FrameRule::CfaOffset:
      blob.bytes.push_back(DW_CFA_def_cfa_offset);
      appendUleb(blob.bytes, rule.value);
      break;
    case FrameRule::Saved:
      addSavedRegister(rule.dwarfRegister, rule.value);
      break;
    }
  }
  endEntry(start);
}
