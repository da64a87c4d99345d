//===- RandomMethod.h - Valid methods of any shape --------------*- C++ -*-===//

#ifndef DEXMLIR_UNITTESTS_REGALLOC_RANDOMMETHOD_H
#define DEXMLIR_UNITTESTS_REGALLOC_RANDOMMETHOD_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/OwningOpRef.h"

namespace dexmlir::regalloc {

/// A method in SSA form, with loops that may be irreducible, handlers, critical
/// edges and more live values than registers. The same seed gives the same one.
mlir::OwningOpRef<hgraph::MethodOp> createRandomMethod(MLIRContext &context,
                                                       unsigned seed);

} // namespace dexmlir::regalloc

#endif // DEXMLIR_UNITTESTS_REGALLOC_RANDOMMETHOD_H
