//===- A64Frames.cpp - Prologues and epilogues on ARM64 -------------------===//
//
//   stp x19, x30, [sp, #-16]!        sub sp, sp, #64
//                                    stp x19, x30, [sp, #48]
//                                    str x20, [sp, #40]
//
//===----------------------------------------------------------------------===//

#include "A64Assembler.h"

using namespace dexmlir;
using namespace dexmlir::target;
using namespace dexmlir::target::aarch64;

static constexpr int kWordSize = 8, kPairSize = 16;
/// The reach of stp and ldp.
static constexpr int kLargestSmallFrame = 512;

namespace {
/// The top of a frame, which the first change of sp makes.
struct SaveArea {
  explicit SaveArea(const Frame &frame) {
    for (uint64_t rest = frame.savedRegisters; rest; rest &= rest - 1)
      registers.push_back(Register(std::countr_zero(rest)));
    if (registers.size() % 2)
      registers.push_back(Register::None);
    size = frame.size <= kLargestSmallFrame ? frame.size : getUsedSize();
  }

  int32_t getUsedSize() const { return kWordSize * registers.size(); }
  /// Whether the lowest pair is at sp, and so can move sp too.
  bool isFull() const { return size == getUsedSize(); }
  int32_t getOffset(unsigned index) const {
    return size - kWordSize * (index + 1);
  }

  /// From the top, in pairs.
  SmallVector<Register, 24> registers = {lr};
  int32_t size;
};
} // namespace

uint32_t A64Assembler::getFrameSize(const Frame &frame) const {
  if (!frame.savedRegisters && !frame.localSize && !frame.makesCalls &&
      !frame.reachesRuntime)
    return 0;
  return llvm::alignTo(kWordSize * (1 + std::popcount(frame.savedRegisters)) +
                           frame.localSize,
                       kPairSize);
}

/// Stores or loads two registers at `offset`. If `step` is not zero the offset
/// is, and sp moves by `step`.
void A64Assembler::transferSaved(bool isStore, Register lower, Register upper,
                                 int32_t offset, int32_t step) {
  auto getOpcode = [&](Register reg) {
    return isFloat(reg) ? (isStore ? StoreFloat : LoadFloat)
                        : (isStore ? Store : Load);
  };
  auto transferOne = [&](Register reg, int32_t position) {
    emit(getOpcode(reg), Kind::Long, reg, at(sp, position / kWordSize));
  };

  if (lower == Register::None && !step)
    return transferOne(upper, offset + kWordSize);
  if (lower == Register::None || isFloat(lower) == isFloat(upper)) {
    Operand padding = isFloat(upper) ? floatScratch : imm(0);
    Operand first = lower == Register::None ? padding : lower;
    if (step)
      return emit(in(AccessForm::PairStepping, getOpcode(upper)), Kind::Long,
                  sp, first, upper, imm(step / kWordSize));
    return emit(in(AccessForm::Pair, getOpcode(upper)), Kind::Long, first,
                upper, at(sp, offset / kWordSize));
  }

  if (!isStore)
    transferOne(upper, offset + kWordSize);
  if (step)
    emit(in(AccessForm::Stepping, getOpcode(lower)), Kind::Long, sp, lower,
         imm(step));
  else
    transferOne(lower, offset);
  if (isStore)
    transferOne(upper, offset + kWordSize);
}

void A64Assembler::enterFrame(const Frame &frame) {
  if (!frame.size)
    return;
  SaveArea area(frame);
  ArrayRef<Register> saved = area.registers;
  int32_t step = area.isFull() ? -area.size : 0;
  if (!step) {
    addNumber(Kind::Long, sp, sp, -area.size);
    addFrameRule(FrameRule::CfaOffset, area.size);
  }
  for (unsigned index = saved.size(); index; index -= 2) {
    transferSaved(/*isStore=*/true, saved[index - 1], saved[index - 2],
                  area.getOffset(index - 1), step);
    if (std::exchange(step, 0))
      addFrameRule(FrameRule::CfaOffset, area.size);
  }
  for (auto [index, reg] : llvm::enumerate(saved))
    if (reg != Register::None)
      addFrameRule(FrameRule::Saved, area.getOffset(index) - area.size,
                   target.getDwarfNumber(reg));
  if (int32_t rest = frame.size - area.size) {
    addNumber(Kind::Long, sp, sp, -rest);
    addFrameRule(FrameRule::CfaOffset, frame.size);
  }
}

void A64Assembler::leaveFrame(const Frame &frame) {
  if (!frame.size)
    return emit(Ret, Kind::Long, lr);
  SaveArea area(frame);
  ArrayRef<Register> saved = area.registers;
  if (int32_t rest = frame.size - area.size) {
    addNumber(Kind::Long, sp, sp, rest);
    addFrameRule(FrameRule::CfaOffset, area.size);
  }
  for (unsigned index = 0; index < saved.size(); index += 2) {
    int32_t offset = area.getOffset(index + 1);
    transferSaved(/*isStore=*/false, saved[index + 1], saved[index], offset,
                  offset ? 0 : area.size);
  }
  if (!area.isFull())
    addNumber(Kind::Long, sp, sp, area.size);
  addFrameRule(FrameRule::CfaOffset, 0);
  emit(Ret, Kind::Long, lr);
  addFrameRule(FrameRule::CfaOffset, frame.size);
}
