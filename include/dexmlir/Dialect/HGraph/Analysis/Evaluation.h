//===- Evaluation.h - Java's arithmetic on the bits of numbers --*- C++ -*-===//
//
// Bits are kept as hgraph.constant keeps them.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_EVALUATION_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_EVALUATION_H

#include "dexmlir/Dialect/HGraph/IR/Dialect.h"

namespace dexmlir::hgraph {

/// Every NaN becomes Java's own, whatever the host.
int64_t getRealBits(Kind kind, double value);
double getRealValue(Kind kind, int64_t bits);

/// The result of an arithmetic op, a conversion or `hgraph.compare`. Nothing
/// for a division by zero or any other op. A unary op ignores `rhs`.
std::optional<int64_t> evaluate(Operation *op, int64_t lhs, int64_t rhs);
bool evaluate(Condition condition, Kind kind, int64_t lhs, int64_t rhs);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_EVALUATION_H
