//===- ClassOps.h - Classes as text -----------------------------*- C++ -*-===//
//
// These ops let a module stand alone: they carry the class table from one tool
// to the next, and let a test state a hierarchy.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_CLASSOPS_H
#define DEXMLIR_DIALECT_HGRAPH_IR_CLASSOPS_H

#include "dexmlir/Dialect/HGraph/IR/Syntax.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"

#define GET_OP_CLASSES
#include "dexmlir/Dialect/HGraph/IR/ClassOps.h.inc"

namespace dexmlir::hgraph {

/// Puts an `hgraph.class` at the start of `module` for each input class, and
/// for each class on the class path that has been loaded by now.
/// `getVerifyError` gives the message of an input class that does not verify.
void exportClasses(mlir::ModuleOp module,
                   function_ref<StringRef(const Class *)> getVerifyError = {});

/// Adds the classes of a verified module to its context's class table, before
/// anything resolves them. An `hgraph.method` that its class does not declare
/// is added to it, and a class that has only such methods is public and extends
/// Object.
LogicalResult loadClasses(mlir::ModuleOp module);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_IR_CLASSOPS_H
