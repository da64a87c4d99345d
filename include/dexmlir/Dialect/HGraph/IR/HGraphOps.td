//===- HGraphOps.td - All ops of a method ------------------*- tablegen -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_HGRAPHOPS_TD
#define DEXMLIR_DIALECT_HGRAPH_IR_HGRAPHOPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

include "dexmlir/Dialect/HGraph/IR/HGraphDialect.td"

include "dexmlir/Dialect/HGraph/IR/ArithmeticOps.td"
include "dexmlir/Dialect/HGraph/IR/ControlOps.td"
include "dexmlir/Dialect/HGraph/IR/HeapOps.td"
include "dexmlir/Dialect/HGraph/IR/MethodOps.td"
include "dexmlir/Dialect/HGraph/IR/VectorOps.td"

#endif // DEXMLIR_DIALECT_HGRAPH_IR_HGRAPHOPS_TD
