//===- Intrinsics.h - The operations of hgraph.intrinsic --------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_INTRINSICS_H
#define DEXMLIR_DIALECT_HGRAPH_IR_INTRINSICS_H

#include <cstdint>

namespace dexmlir::hgraph {

enum class Intrinsic : uint8_t {
#define DEXMLIR_INTRINSIC(Name, keyword, types, effect) Name,
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.def"
};

/// Whether some target calls a C function for it.
constexpr bool isLeafCall(Intrinsic intrinsic) {
  return intrinsic >= Intrinsic::IdentityHash || intrinsic == Intrinsic::Fma;
}

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_IR_INTRINSICS_H
