//===- Syntax.h - Properties as text ----------------------------*- C++ -*-===//
//
// Each kind of property has one text, which serves the custom syntax, the
// generic syntax and bytecode alike. Enumerations are keywords; all else is
// quoted.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_SYNTAX_H
#define DEXMLIR_DIALECT_HGRAPH_IR_SYNTAX_H

#include "dexmlir/Dialect/HGraph/IR/Dialect.h"
#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/IR/OpImplementation.h"

namespace dexmlir::hgraph {

/// The keyword of each enumerator, in order.
ArrayRef<StringRef> getKeywords(Kind);
ArrayRef<StringRef> getKeywords(Condition);
ArrayRef<StringRef> getKeywords(InvokeKind);
ArrayRef<StringRef> getKeywords(Ordering);
ArrayRef<StringRef> getKeywords(Intrinsic);
ArrayRef<StringRef> getKeywords(Stage);
ArrayRef<StringRef> getKeywords(LaneOperator);
ArrayRef<StringRef> getKeywords(abi::SlotKind);
ArrayRef<StringRef> getKeywords(abi::LinkageError);

template <typename T>
concept Keyword = std::is_enum_v<T>;

template <Keyword T> StringRef toText(T value) {
  return getKeywords(value)[unsigned(value)];
}
inline StringRef toText(StringRef string) { return string; }
inline StringRef toText(TypeName type) { return type->getDescriptor(); }
inline std::string toText(FieldName field) { return field->str(); }
/// A null method is the empty text.
inline std::string toText(MethodName method) {
  return method ? method->str() : "";
}
std::string toText(const Symbol &symbol);
std::string toText(Bytes data);
std::string toText(const LikelyReceivers &likely);

/// Each returns what it expected, or nothing if the text was well-formed.
using Expectation = std::optional<std::string>;
Expectation findKeyword(ArrayRef<StringRef> keywords, StringRef text,
                        unsigned &index);
template <Keyword T>
Expectation fromText(MLIRContext *, StringRef text, T &value) {
  unsigned index = 0;
  Expectation expectation = findKeyword(getKeywords(T()), text, index);
  value = T(index);
  return expectation;
}
Expectation fromText(MLIRContext *context, StringRef text, StringRef &string);
Expectation fromText(MLIRContext *context, StringRef text, TypeName &type);
Expectation fromText(MLIRContext *context, StringRef text, FieldName &field);
Expectation fromText(MLIRContext *context, StringRef text, MethodName &method);
Expectation fromText(MLIRContext *context, StringRef text, Symbol &symbol);
Expectation fromText(MLIRContext *context, StringRef text, Bytes &data);
Expectation fromText(MLIRContext *context, StringRef text,
                     LikelyReceivers &likely);

template <typename T>
void printProperty(mlir::AsmPrinter &printer, const T &value) {
  if constexpr (Keyword<T>)
    printer << toText(value);
  else
    printer.printString(toText(value));
}

template <typename T>
mlir::ParseResult parseProperty(mlir::AsmParser &parser, T &value) {
  llvm::SMLoc where = parser.getCurrentLocation();
  std::string text;
  if (Keyword<T> ? parser.parseKeywordOrString(&text)
                 : parser.parseString(&text))
    return failure();
  if (Expectation expectation = fromText(parser.getContext(), text, value))
    return parser.emitError(where, "expected ") << *expectation;
  return success();
}

template <typename T>
mlir::Attribute toAttribute(MLIRContext *context, const T &value) {
  return mlir::StringAttr::get(context, toText(value));
}

template <typename T>
LogicalResult
fromAttribute(T &value, mlir::Attribute attribute,
              function_ref<mlir::InFlightDiagnostic()> emitError) {
  auto text = dyn_cast<mlir::StringAttr>(attribute);
  if (!text)
    return emitError() << "expected a string";
  if constexpr (std::is_same_v<T, MethodName>)
    if (text.empty())
      return success();
  if (Expectation expectation = fromText(text.getContext(), text, value))
    return emitError() << "expected " << *expectation;
  return success();
}

inline mlir::Attribute toAttribute(MLIRContext *context,
                                   const OpHeader &header) {
  return header.allocation.toAttribute(context);
}

inline LogicalResult
fromAttribute(OpHeader &header, mlir::Attribute attribute,
              function_ref<mlir::InFlightDiagnostic()> emitError) {
  return header.allocation.setFromAttribute(attribute, emitError);
}

template <typename T>
LogicalResult readProperty(mlir::DialectBytecodeReader &reader, T &value) {
  mlir::Attribute attribute;
  if (failed(reader.readAttribute(attribute)))
    return failure();
  return fromAttribute(value, attribute, [&] { return reader.emitError(); });
}

/// Reads any number of keywords such as `public static`.
uint32_t parseAccessFlags(mlir::AsmParser &parser);
/// Prints each flag after a space. Two bits have other names on a method.
void printAccessFlags(mlir::AsmPrinter &printer, uint32_t flags, bool isMethod);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_IR_SYNTAX_H
