//===- LoopUtils.h - What the loop passes share -----------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_LOOPUTILS_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_LOOPUTILS_H

#include "dexmlir/Dialect/HGraph/Analysis/Induction.h"
#include "dexmlir/Dialect/HGraph/Analysis/ReferenceTypes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "mlir/IR/IRMapping.h"

namespace dexmlir::hgraph {

/// The goto that is the only way into the loop, or null.
GotoOp getLoopEntry(const ControlFlow &flow, const Loop &loop);
/// Gives such a goto to every loop that is neither irreducible nor headed by a
/// handler.
Changed createPreheaders(MethodOp method, const ControlFlow &flow);

/// Whether an op that reads an object stays within it, given the type of that
/// object. It says nothing of null or of an index.
bool readsWithinType(Operation *load, const ReferenceType &object);

/// Whether the index has passed a bounds check for this very array.
bool isCheckedIndex(ArrayGetOp get);

/// Computes the sum, of the values that `rename` gives for its own.
Value emitSum(Builder &builder, const Sum &sum, Kind kind,
              function_ref<Value(Value)> rename);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LOOPS_LOOPUTILS_H
