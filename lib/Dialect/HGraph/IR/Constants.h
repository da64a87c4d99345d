//===- Constants.h - Static values and annotations as text ------*- C++ -*-===//
//
// Ops hold these in the form of abi::AnnotationBytes.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_IR_CONSTANTS_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_IR_CONSTANTS_H

#include "dexmlir/Dialect/HGraph/IR/Syntax.h"

#include <vector>

namespace dexmlir::hgraph {

/// One value. A set of annotations is an array of them.
struct Constant {
  abi::ValueTag tag = abi::ValueTag::Null;
  uint64_t bits = 0;
  /// The strings of the payload; of an annotation, its type.
  SmallVector<std::string, 1> strings = {};
  std::vector<Constant> elements = {};
  /// Its name as an element of an annotation.
  std::string name = {};
};

/// The table owns the result.
Bytes encodeConstant(const Constant &constant, ClassTable &table);
/// Nothing if the bytes are malformed.
std::optional<Constant> decodeConstant(Bytes encoded);

mlir::ParseResult parseConstant(mlir::AsmParser &parser, Constant &constant);
void printConstant(mlir::AsmPrinter &printer, const Constant &constant);

/// `annotations [...]` and, on a method, `parameters [[...], ...]`; or nothing.
mlir::ParseResult parseAnnotations(mlir::AsmParser &parser, Bytes &encoded,
                                   bool isMethod);
void printAnnotations(mlir::AsmPrinter &printer, Bytes encoded, bool isMethod);
LogicalResult verifyAnnotations(Operation *op, Bytes encoded, bool isMethod);

inline ClassTable &getClassTable(MLIRContext *context) {
  return context->getLoadedDialect<HGraphDialect>()->getClassTable();
}

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_IR_CONSTANTS_H
