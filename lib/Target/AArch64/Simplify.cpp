//===- Simplify.cpp - Shape the IR for ARM64's instructions ---------------===//
//
// An instruction can shift, extend, multiply or complement its last operand.
// An address has an index or an offset but not both, so the accesses of one
// array take the address of its elements, which GVN then shares.
//
//   %x = array_get int %a[%i]           %d = intrinsic array_data(%a, 12)
//   %s = shl %x, 2                =>    %x = array_get int %d[%i]
//   %t = add %n, %s                     %t = intrinsic add_shifted(%n, %x, 0,
//   2) array_set int %a[%j], %t            %e = intrinsic array_data(%a, 12)
//                                       array_set int %e[%j], %t
//
//===----------------------------------------------------------------------===//

#include "Immediates.h"
#include "dexmlir/ABI/Objects.h"
#include "dexmlir/Support/Counter.h"
#include "dexmlir/Target/AArch64/Passes.h"
#include "dexmlir/Target/Joining.h"

namespace dexmlir::target::aarch64 {
#define GEN_PASS_DEF_SIMPLIFYPASS
#include "dexmlir/Target/AArch64/Passes.h.inc"
} // namespace dexmlir::target::aarch64

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;
using aarch64::Shift;

static Counter numAddresses("aarch64-simplify", "array addresses split off");

//===----------------------------------------------------------------------===//
// Compound operands
//===----------------------------------------------------------------------===//

namespace {
/// What an op can become, by the form of its last operand.
struct Forms {
  Intrinsic shifted;
  std::optional<Intrinsic> extended = {}, product = {}, complement = {};
};

/// The low bits of an int, with zeros above or, if `bits` is negative, the
/// sign.
struct Extension {
  Value input;
  int bits = 0;
};
} // namespace

static std::optional<Forms> getForms(OpKind kind) {
  using enum Intrinsic;
  switch (kind) {
  case OpKind::Add:
    return Forms{AddShifted, AddExtended, AddProduct};
  case OpKind::Sub:
    return Forms{SubShifted, SubExtended, SubProduct};
  case OpKind::Neg:
    return Forms{.shifted = SubShifted, .product = SubProduct};
  case OpKind::And:
    return Forms{.shifted = AndShifted, .complement = AndNot};
  case OpKind::Or:
    return Forms{.shifted = OrShifted, .complement = OrNot};
  case OpKind::Xor:
    return Forms{.shifted = XorShifted, .complement = XorNot};
  default:
    return std::nullopt;
  }
}

static std::optional<Shift> getConstantShift(Operation *op) {
  static constexpr std::pair<OpKind, Shift> shifts[] = {
      {OpKind::Shl, Shift::Lsl},
      {OpKind::UShr, Shift::Lsr},
      {OpKind::Shr, Shift::Asr},
      {OpKind::Ror, Shift::Ror}};
  for (auto [kind, shift] : shifts)
    if (is(op, kind) && getConstant(op->getOperand(1)))
      return shift;
  return std::nullopt;
}

/// Appends the ops that it stands for to `parts`, if there is one.
static Extension matchExtension(Operation *op,
                                SmallVectorImpl<Operation *> &parts) {
  if (is(op, OpKind::Convert) && getKind(op->getOperand(0)) == Kind::Int) {
    Kind to = ConvertOp(op).getKind();
    parts.push_back(op);
    int bits = 8 * abi::getSize(to == Kind::Long ? Kind::Int : to);
    return {op->getOperand(0),
            to == Kind::Char || to == Kind::Boolean ? bits : -bits};
  }
  if (!is(op, OpKind::And))
    return {};
  uint64_t mask = getConstant(op->getOperand(1)).value_or(0);
  if (mask != UINT8_MAX && mask != UINT16_MAX && mask != UINT32_MAX)
    return {};
  Value input = op->getOperand(0);
  Operation *widening = getOwnOperand(op, 0);
  bool isInt = getKind(input) == Kind::Int;
  if (!isInt && !(is(widening, OpKind::Convert) &&
                  getKind(widening->getOperand(0)) == Kind::Int))
    return {};
  parts.push_back(op);
  if (!isInt)
    parts.push_back(widening);
  return {isInt ? input : widening->getOperand(0), std::popcount(mask)};
}

/// Joins `op` with its operand at `index`.
static bool joinOperand(Builder &builder, Operation *op, const Forms &forms,
                        unsigned index) {
  constexpr unsigned kLargestExtendedShift = 4;
  Operation *part = getOwnOperand(op, index);
  bool isNeg = is(op, OpKind::Neg);
  // A constant is an immediate already.
  if (!part || (!isNeg && getConstant(op->getOperand(1 - index))))
    return false;
  Kind kind = getKind(op->getResult(0));
  auto getOther = [&] {
    return isNeg ? builder.getConstant(kind, 0) : op->getOperand(1 - index);
  };

  if (forms.product && is(part, OpKind::Mul)) {
    join(builder, op, *forms.product,
         {getOther(), part->getOperand(0), part->getOperand(1)}, part);
    return true;
  }

  std::optional<Shift> shift = getConstantShift(part);
  unsigned distance =
      shift ? *getConstant(part->getOperand(1)) & (aarch64::getWidth(kind) - 1)
            : 0;
  if (forms.extended && shift.value_or(Shift::Lsl) == Shift::Lsl &&
      distance <= kLargestExtendedShift) {
    SmallVector<Operation *, 3> parts(shift.has_value(), part);
    auto [input, bits] =
        matchExtension(shift ? getOwnOperand(part, 0) : part, parts);
    if (input) {
      join(builder, op, *forms.extended,
           {getOther(), input, builder.getInt(bits), builder.getInt(distance)},
           parts);
      return true;
    }
  }

  if (!shift || (shift == Shift::Ror && !forms.complement))
    return false;
  join(builder, op, forms.shifted,
       {getOther(), part->getOperand(0), builder.getInt(int(*shift)),
        builder.getInt(distance)},
       part);
  return true;
}

static bool joinOperands(Builder &builder, Operation *op) {
  if (is(op, OpKind::Not)) {
    Operation *part = getOwnOperand(op, 0);
    if (!is(part, OpKind::Xor))
      return false;
    join(builder, op, Intrinsic::XorNot,
         {part->getOperand(0), part->getOperand(1)}, part);
    return true;
  }
  std::optional<Forms> forms = getForms(getOpKind(op));
  if (!forms || !isInteger(op->getResult(0)))
    return false;
  return (forms->complement &&
          joinComplement(builder, op, *forms->complement)) ||
         joinOperand(builder, op, *forms, op->getNumOperands() - 1) ||
         (hasFlag(op, Commutes) && joinOperand(builder, op, *forms, 0));
}

//===----------------------------------------------------------------------===//
// Array addresses
//===----------------------------------------------------------------------===//

static bool isArrayData(Operation *op) {
  return is(op, OpKind::Intrinsic) &&
         IntrinsicOp(op).getIntrinsic() == Intrinsic::ArrayData;
}

static bool hasVariableIndex(Operation *op) {
  return (is(op, OpKind::ArrayGet) || is(op, OpKind::ArraySet)) &&
         !getConstant(op->getOperand(1));
}

static bool splitOffAddress(Builder &builder, Operation *access) {
  constexpr unsigned kMostUsersSeen = 16;
  Value array = access->getOperand(0);
  // A debuggable method has roots at every check, and an address inside an
  // array cannot be one.
  if (builder.getMethod().getDebuggable() || isArrayData(array.getDefiningOp()))
    return false;
  // A lone access gains nothing.
  unsigned seen = 0;
  if (llvm::none_of(array.getUsers(), [&](Operation *user) {
        return ++seen > kMostUsersSeen || isArrayData(user) ||
               (user != access && hasVariableIndex(user));
      }))
    return false;

  Kind element = is(access, OpKind::ArrayGet) ? ArrayGetOp(access).getKind()
                                              : ArraySetOp(access).getKind();
  Value offset = builder.getInt(abi::getArrayDataOffset(element));
  auto data = builder.before(access).create<IntrinsicOp>(array.getType(),
                                                         {array, offset});
  data.setIntrinsic(Intrinsic::ArrayData);
  access->setOperand(0, data.getResult());
  ++numAddresses;
  return true;
}

namespace {
struct SimplifyPass : aarch64::impl::SimplifyPassBase<SimplifyPass> {
  Changed run(MethodOp method) override {
    return joinBackwards(method, [](Builder &builder, Operation *op) {
      return hasVariableIndex(op) ? splitOffAddress(builder, op)
                                  : joinOperands(builder, op);
    });
  }
};
} // namespace
