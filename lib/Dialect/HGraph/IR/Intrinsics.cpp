//===- Intrinsics.cpp - What Intrinsics.def says of each operation --------===//

#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "dexmlir/Dialect/HGraph/IR/Syntax.h"
#include "llvm/ADT/StringExtras.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

ArrayRef<StringRef> hgraph::getKeywords(Intrinsic) {
  static constexpr StringRef keywords[] = {
#define DEXMLIR_INTRINSIC(Name, keyword, types, effect) keyword,
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.def"
  };
  return keywords;
}

IntrinsicEffect hgraph::getEffect(Intrinsic intrinsic) {
  static constexpr IntrinsicEffect effects[] = {
#define DEXMLIR_INTRINSIC(Name, keyword, types, effect) IntrinsicEffect::effect,
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.def"
  };
  return effects[unsigned(intrinsic)];
}

/// What the constant operands should have been, or null.
static const char *checkConstants(IntrinsicOp op) {
  using enum Intrinsic;
  auto get = [&](unsigned index) {
    return getConstant(op->getOperand(index)).value_or(INT64_MAX);
  };
  auto isAtMost = [&](unsigned index, uint64_t limit) {
    return uint64_t(get(index)) <= limit;
  };
  Intrinsic intrinsic = op.getIntrinsic();
  if (intrinsic == ScaledAdd && !(isAtMost(2, 3) && llvm::isInt<32>(get(3))))
    return "a constant shift of at most 3 and a constant offset of 32 bits";
  if (intrinsic == ArrayData && !isAtMost(1, UINT8_MAX))
    return "a constant offset of at most 255";
  if (intrinsic >= AddShifted && intrinsic <= XorShifted &&
      !(isAtMost(2, intrinsic < AndShifted ? 2 : 3) &&
        isAtMost(3, 8 * abi::getSize(getKind(op.getResult())) - 1)))
    return "a constant kind of shift, and a constant distance below the width";
  if ((intrinsic == AddExtended || intrinsic == SubExtended) &&
      !(llvm::is_contained({8, 16, 32}, std::abs(get(2))) && isAtMost(3, 4)))
    return "a constant number of bits, and a constant distance of at most 4";
  return nullptr;
}

LogicalResult IntrinsicOp::verify() {
  static constexpr StringRef signatures[] = {
#define DEXMLIR_INTRINSIC(Name, keyword, types, effect) types,
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.def"
  };
  auto getLetter = [](Kind kind) { return "ZBCSIJFDLV"[unsigned(kind)]; };
  std::string actual;
  for (Value input : getInputs())
    actual += getLetter(getKind(input));
  actual += ':';
  actual += getLetter(getResult() ? getKind(getResult()) : Kind::Void);

  StringRef expected = signatures[unsigned(getIntrinsic())];
  if (!llvm::is_contained(llvm::split(expected, '|'), actual))
    return emitOpError("has the types ")
           << actual << ", but needs " << expected;
  if (const char *need = checkConstants(*this))
    return emitOpError("needs ") << need;
  return success();
}
