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
  if (getIntrinsic() == Intrinsic::ScaledAdd &&
      !(llvm::isUInt<2>(getConstant(getInputs()[2]).value_or(-1)) &&
        llvm::isInt<32>(getConstant(getInputs()[3]).value_or(INT64_MAX))))
    return emitOpError(
        "needs a constant shift of at most 3 and a constant offset of 32 bits");
  return success();
}
