//===- Dialect.h - The hgraph dialect and its types -------------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_DIALECT_H
#define DEXMLIR_DIALECT_HGRAPH_IR_DIALECT_H

#include "dexmlir/Dialect/HGraph/IR/Properties.h"
#include "dexmlir/Support/InlineMLIR.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"

#include "dexmlir/Dialect/HGraph/IR/HGraphDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "dexmlir/Dialect/HGraph/IR/HGraphTypes.h.inc"

namespace dexmlir {
using llvm::failed;
using llvm::failure;
using llvm::LogicalResult;
using llvm::succeeded;
using llvm::success;
using mlir::Block;
using mlir::BlockArgument;
using mlir::MLIRContext;
using mlir::Operation;
using mlir::OpOperand;
using mlir::Type;
using mlir::Value;
using mlir::ValueRange;
} // namespace dexmlir

namespace dexmlir::hgraph {

/// Int, Long, Float, Double or Reference; Void for any other type.
inline Kind getKind(Type type) {
  if (isa<RefType>(type))
    return Kind::Reference;
  if (auto integer = dyn_cast<mlir::IntegerType>(type)) {
    if (!integer.isSignless())
      return Kind::Void;
    unsigned width = integer.getWidth();
    return width == 32 ? Kind::Int : width == 64 ? Kind::Long : Kind::Void;
  }
  if (isa<mlir::Float64Type>(type))
    return Kind::Double;
  return isa<mlir::Float32Type>(type) ? Kind::Float : Kind::Void;
}
inline Kind getKind(Value value) { return getKind(value.getType()); }

inline bool isJavaValue(Type type) { return getKind(type) != Kind::Void; }
inline bool isReference(Value value) { return isa<RefType>(value.getType()); }
inline bool isInteger(Value value) {
  return isa<mlir::IntegerType>(value.getType());
}
inline bool isFloat(Value value) {
  return isa<mlir::Float32Type, mlir::Float64Type>(value.getType());
}

/// Whether it is a vector that our ops can hold.
bool isLanes(Type type);
inline bool isVector(Value value) {
  return isa<mlir::VectorType>(value.getType());
}
/// Byte, Short, Int, Long, Float or Double; Void for any other.
Kind getLaneKind(mlir::VectorType type);
inline Kind getLaneKind(Value vector) {
  return getLaneKind(cast<mlir::VectorType>(vector.getType()));
}
/// In bytes.
inline unsigned getVectorSize(Value vector) {
  return cast<mlir::VectorType>(vector.getType()).getNumElements() *
         abi::getSize(getLaneKind(vector));
}
/// The kind of the lanes that hold an array's elements.
constexpr Kind toLaneKind(Kind element) {
  return element == Kind::Boolean ? Kind::Byte
         : element == Kind::Char  ? Kind::Short
                                  : element;
}
/// Whether the value's registers are those for floating point.
inline bool needsFloatRegister(Value value) {
  return isFloat(value) || isVector(value);
}

/// The module attribute that names the target, such as "x86_64".
inline constexpr llvm::StringLiteral kTargetAttrName = "hgraph.target";

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_IR_DIALECT_H
