//===- ClassOps.cpp - Classes as text -------------------------------------===//

#include "dexmlir/Dialect/HGraph/IR/ClassOps.h"

#include "Constants.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dex/Values.h"
#include "mlir/IR/Builders.h"

#define GET_OP_CLASSES
#include "dexmlir/Dialect/HGraph/IR/ClassOps.cpp.inc"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using mlir::OpAsmParser;
using mlir::OpAsmPrinter;
using mlir::OperationState;
using mlir::ParseResult;

void HGraphDialect::addClassOps() {
  addOperations<
#define GET_OP_LIST
#include "dexmlir/Dialect/HGraph/IR/ClassOps.cpp.inc"
      >();
}

/// The flags and the name with which each of these ops starts.
static ParseResult parseHead(OpAsmParser &parser, int32_t &flags,
                             StringRef &name) {
  flags = int32_t(parseAccessFlags(parser));
  return parseProperty(parser, name);
}

static void printHead(OpAsmPrinter &printer, uint32_t flags, StringRef name,
                      bool isMethod = false) {
  printAccessFlags(printer, flags, isMethod);
  printer << ' ';
  printer.printString(name);
}

static ParseResult parseClause(OpAsmParser &parser, StringRef keyword,
                               StringRef &text) {
  return failure(succeeded(parser.parseOptionalKeyword(keyword)) &&
                 parseProperty(parser, text));
}

static void printClause(OpAsmPrinter &printer, StringRef keyword,
                        StringRef text) {
  if (text.empty())
    return;
  printer << ' ' << keyword << ' ';
  printer.printString(text);
}

static void printAttributes(OpAsmPrinter &printer, Operation *op) {
  printer.printOptionalAttrDictWithKeyword(
      op->getRawDictionaryAttrs().getValue());
}

//===----------------------------------------------------------------------===//
// ClassOp
//===----------------------------------------------------------------------===//

ParseResult ClassOp::parse(OpAsmParser &parser, OperationState &state) {
  auto &properties = state.getOrAddProperties<Properties>();
  properties.external = succeeded(parser.parseOptionalKeyword("external"));
  if (parseHead(parser, properties.access_flags, properties.descriptor) ||
      parseClause(parser, "extends", properties.superclass))
    return failure();
  if (succeeded(parser.parseOptionalKeyword("implements"))) {
    SmallVector<StringRef> interfaces;
    if (parser.parseCommaSeparatedList(
            [&] { return parseProperty(parser, interfaces.emplace_back()); }))
      return failure();
    properties.interfaces = parser.getBuilder().getStrArrayAttr(interfaces);
  }
  if (parseClause(parser, "source", properties.source_file) ||
      parseClause(parser, "unverifiable", properties.verify_error) ||
      parseAnnotations(parser, properties.annotations, /*isMethod=*/false) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes))
    return failure();
  mlir::OptionalParseResult body =
      parser.parseOptionalRegion(*state.addRegion());
  return body.has_value() ? *body : ParseResult(success());
}

void ClassOp::print(OpAsmPrinter &printer) {
  if (getExternal())
    printer << " external";
  printHead(printer, getAccessFlags(), getDescriptor());
  printClause(printer, "extends", getSuperclass());
  if (mlir::ArrayAttr interfaces = getInterfacesAttr();
      interfaces && !interfaces.empty()) {
    printer << " implements ";
    llvm::interleaveComma(interfaces, printer);
  }
  printClause(printer, "source", getSourceFile());
  printClause(printer, "unverifiable", getVerifyError());
  printAnnotations(printer, getAnnotations(), /*isMethod=*/false);
  printAttributes(printer, *this);
  if (!getMembers().getOps().empty()) {
    printer << ' ';
    printer.printRegion(getMembers());
  }
}

LogicalResult ClassOp::verify() {
  SmallVector<StringRef> names = {getDescriptor()};
  if (!getSuperclass().empty())
    names.push_back(getSuperclass());
  if (getInterfacesAttr())
    llvm::append_range(names,
                       getInterfacesAttr().getAsValueRange<mlir::StringAttr>());
  for (StringRef name : names)
    if (!name.starts_with('L') || !getClassTable(getContext()).getType(name))
      return emitOpError("expects a class such as \"LMain;\", but found \"")
             << name << '"';
  for (Operation &member : getMembers().getOps())
    if (!isa<FieldDeclOp, MethodDeclOp>(member))
      return member.emitOpError("cannot be in a class, which holds only "
                                "hgraph.field and hgraph.declare");
  return verifyAnnotations(*this, getAnnotations(), /*isMethod=*/false);
}

/// The text of a reference to a member of the class that `member` is in.
template <typename OpT> static std::string qualify(OpT member) {
  return (member.getParentOp().getDescriptor() + "->" + member.getSignature())
      .str();
}

//===----------------------------------------------------------------------===//
// FieldDeclOp
//===----------------------------------------------------------------------===//

ParseResult FieldDeclOp::parse(OpAsmParser &parser, OperationState &state) {
  auto &properties = state.getOrAddProperties<Properties>();
  if (parseHead(parser, properties.access_flags, properties.signature))
    return failure();
  if (succeeded(parser.parseOptionalEqual())) {
    Constant value;
    if (parseConstant(parser, value))
      return failure();
    properties.value =
        encodeConstant(value, getClassTable(parser.getContext()));
  }
  return failure(
      parseAnnotations(parser, properties.annotations, /*isMethod=*/false) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes));
}

void FieldDeclOp::print(OpAsmPrinter &printer) {
  printHead(printer, getAccessFlags(), getSignature());
  if (!getValue().bytes.empty()) {
    printer << " = ";
    printConstant(printer, *decodeConstant(getValue()));
  }
  printAnnotations(printer, getAnnotations(), /*isMethod=*/false);
  printAttributes(printer, *this);
}

LogicalResult FieldDeclOp::verify() {
  ClassTable &table = getClassTable(getContext());
  const FieldRef *field = table.getFieldRef(qualify(*this));
  if (!field)
    return emitOpError(R"(expects a name and type such as "count:I")");
  if (!getValue().bytes.empty()) {
    if (!(getAccessFlags() & abi::AccStatic))
      return emitOpError("has a value, but is not static");
    std::optional<Constant> value = decodeConstant(getValue());
    if (!value ||
        !dex::canInitialize(value->tag, field->type->getDescriptor()) ||
        (value->tag == abi::ValueTag::Type &&
         !table.getType(value->strings[0])))
      return emitOpError("has a value that does not suit its type");
  }
  return verifyAnnotations(*this, getAnnotations(), /*isMethod=*/false);
}

//===----------------------------------------------------------------------===//
// MethodDeclOp
//===----------------------------------------------------------------------===//

ParseResult MethodDeclOp::parse(OpAsmParser &parser, OperationState &state) {
  auto &properties = state.getOrAddProperties<Properties>();
  return failure(
      parseHead(parser, properties.access_flags, properties.signature) ||
      parseAnnotations(parser, properties.annotations, /*isMethod=*/true) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes));
}

void MethodDeclOp::print(OpAsmPrinter &printer) {
  printHead(printer, getAccessFlags(), getSignature(), /*isMethod=*/true);
  printAnnotations(printer, getAnnotations(), /*isMethod=*/true);
  printAttributes(printer, *this);
}

LogicalResult MethodDeclOp::verify() {
  if (!getClassTable(getContext()).getMethodRef(qualify(*this)))
    return emitOpError(R"(expects a name and prototype such as "run(I)V")");
  return verifyAnnotations(*this, getAnnotations(), /*isMethod=*/true);
}
