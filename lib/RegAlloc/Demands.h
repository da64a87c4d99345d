//===- Demands.h - What the ops ask of the registers ------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_REGALLOC_DEMANDS_H
#define DEXMLIR_LIB_REGALLOC_DEMANDS_H

#include "dexmlir/RegAlloc/Liveness.h"
#include "dexmlir/RegAlloc/Machine.h"

namespace dexmlir::regalloc {

/// The number of a register, or kNoRegister.
using Register = uint8_t;
inline constexpr Register kNoRegister = 0xff;

inline RegisterSet getClass(bool isFloat) {
  return isFloat ? kFloatRegisters : kGeneralRegisters;
}
inline Register getLowest(RegisterSet set) { return llvm::countr_zero(set); }
inline bool contains(RegisterSet set, Register number) {
  return number != kNoRegister && (set >> number & 1);
}
template <typename Visit> void forEachRegister(RegisterSet set, Visit visit) {
  for (; set; set &= set - 1)
    visit(getLowest(set));
}

/// Whether the op gains from having its result in this operand's register.
inline bool canWorkInPlace(Operation *op, unsigned operand) {
  using namespace hgraph;
  if (getOpKind(op) == OpKind::Select)
    return operand >= 2;
  return hasFlag(op, NoEffect) && (operand == 0 || hasFlag(op, Commutes));
}

/// The target's constraints, and what a scan cannot see from where it is: the
/// next reads, the calls ahead, and the registers that values will be wanted
/// in.
class Demands {
public:
  struct OfInstruction {
    RegisterSet destroyed;
    /// The frequencies of the earlier calls, summed.
    double callsBefore;
    /// The earlier instructions that destroy registers and are not calls.
    unsigned clobbersBefore;
    ResultRule result;
    /// General, then floating-point.
    std::array<uint8_t, 2> temps;
    bool isCall;
    /// Whether it needs roots.
    bool isSafepoint;
  };

  /// A read is a use that gains from finding the value in a register.
  struct OfUse {
    OperandRule rule;
    bool isRead;
    /// The value's next read, or kNone.
    unsigned nextRead;
    /// The loads that a callee-saved register would save this read and the
    /// later ones, by frequency.
    float savings;
  };

  struct OfValue {
    unsigned firstRead = kNone;
    /// The phi that it flows into, maybe through ops that can work in place.
    ValueId phi = kNone;
    float phiFrequency = 0;
    /// The first instruction that takes it, or what is made in its place, in a
    /// fixed register, and that register.
    unsigned hintAt = kNone;
    Register hint = kNoRegister;
    /// Whether it lives across something in getClobbered().
    bool meetsClobber = false;
  };

  void compute(hgraph::MethodOp method, const Machine &machine,
               const Liveness &liveness);

  const OfInstruction &ofInstruction(unsigned index) const {
    return instructions[index];
  }
  const OfUse &ofUse(unsigned index) const { return uses[index]; }
  const OfValue &ofValue(ValueId value) const { return values[value]; }

  /// How often the instructions from `begin` up to `end` call.
  float getCalls(unsigned begin, unsigned end) const {
    return instructions[end].callsBefore - instructions[begin].callsBefore;
  }
  bool hasClobber(unsigned begin, unsigned end) const {
    return instructions[end].clobbersBefore >
           instructions[begin].clobbersBefore;
  }
  /// The registers that ops other than calls destroy.
  RegisterSet getClobbered() const { return clobbered; }
  /// The most registers of a class that the block could use at once.
  unsigned getPressure(unsigned block, bool isFloat) const {
    return pressures[block][isFloat];
  }

private:
  void addInstruction(unsigned index, bool isDebuggable);
  void linkReads(unsigned index);
  void addHints(unsigned index);
  void addSavings(ValueId value);
  void addPressure(unsigned block);

  const Machine *machine = nullptr;
  const Liveness *liveness = nullptr;
  Constraints constraints;
  SmallVector<OfInstruction, 0> instructions;
  SmallVector<OfUse, 0> uses;
  SmallVector<OfValue, 0> values;
  SmallVector<std::array<unsigned, 2>, 0> pressures;
  RegisterSet clobbered = 0;
};

} // namespace dexmlir::regalloc

#endif // DEXMLIR_LIB_REGALLOC_DEMANDS_H
