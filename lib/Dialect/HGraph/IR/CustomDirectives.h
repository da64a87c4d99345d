//===- CustomDirectives.h - Pieces of the ops' syntax -----------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_IR_CUSTOMDIRECTIVES_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_IR_CUSTOMDIRECTIVES_H

#include "dexmlir/Dialect/HGraph/IR/Syntax.h"

namespace dexmlir::hgraph {
using mlir::OpAsmParser;
using mlir::OpAsmPrinter;
using mlir::ParseResult;

ParseResult parseAllocation(OpAsmParser &parser, OpHeader &header);
void printAllocation(OpAsmPrinter &printer, Operation *,
                     const OpHeader &header);

ParseResult parseDexRegister(OpAsmParser &parser, int32_t &number);
void printDexRegister(OpAsmPrinter &printer, Operation *, int32_t number);

ParseResult parseConstant(OpAsmParser &parser, int64_t &bits, Type &type);
void printConstant(OpAsmPrinter &printer, Operation *, int64_t bits, Type type);

ParseResult parseSwitchCases(OpAsmParser &parser,
                             SmallVectorImpl<int32_t> &keys,
                             Block *&defaultTarget,
                             SmallVectorImpl<Block *> &caseTargets);
void printSwitchCases(OpAsmPrinter &printer, Operation *,
                      ArrayRef<int32_t> keys, Block *defaultTarget,
                      mlir::SuccessorRange caseTargets);

ParseResult parseWeights(OpAsmParser &parser,
                         SmallVectorImpl<int32_t> &weights);
void printWeights(OpAsmPrinter &printer, Operation *,
                  ArrayRef<int32_t> weights);
ParseResult parseWeights(OpAsmParser &parser, int32_t &ifTrue,
                         int32_t &ifFalse);
void printWeights(OpAsmPrinter &printer, Operation *, int32_t ifTrue,
                  int32_t ifFalse);

ParseResult parseLikely(OpAsmParser &parser, LikelyReceivers &likely);
void printLikely(OpAsmPrinter &printer, Operation *,
                 const LikelyReceivers &likely);

// The remaining directives have no text: they infer types from a property.

inline Kind getValueKind(Kind kind) { return kind; }
inline Kind getValueKind(FieldName field) { return field->getKind(); }
inline Kind getValueKind(abi::SlotKind kind) {
  return kind <= abi::SlotKind::CatchClass ? Kind::Reference : Kind::Long;
}
/// The types of a method's arguments, the receiver included.
SmallVector<Type> getArgumentTypes(MLIRContext *context, MethodName method,
                                   bool isStatic);
Type getTypeOf(MLIRContext *context, Kind kind);

template <typename T>
ParseResult parseTypeOf(OpAsmParser &parser, T property, Type &type) {
  type = getTypeOf(parser.getContext(), getValueKind(property));
  if (!type)
    return parser.emitError(parser.getNameLoc(), "a value cannot be void");
  return success();
}
template <typename T> void printTypeOf(OpAsmPrinter &, Operation *, T, Type) {}

ParseResult parseCallTypes(OpAsmParser &parser, InvokeKind kind,
                           MethodName method, SmallVectorImpl<Type> &arguments,
                           Type &result);
inline void printCallTypes(OpAsmPrinter &, Operation *, InvokeKind, MethodName,
                           mlir::TypeRange, Type) {}

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_IR_CUSTOMDIRECTIVES_H
