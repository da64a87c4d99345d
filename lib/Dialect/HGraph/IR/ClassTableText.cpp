//===- ClassTableText.cpp - Between the class table and ops ---------------===//

#include "Constants.h"
#include "dexmlir/Classes/Annotations.h"
#include "dexmlir/Classes/ClassDescription.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dex/Names.h"
#include "dexmlir/Dex/Values.h"
#include "dexmlir/Dialect/HGraph/IR/ClassOps.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using abi::ValueTag;

//===----------------------------------------------------------------------===//
// From the table to ops
//===----------------------------------------------------------------------===//

template <typename Owner>
static Bytes exportAnnotations(const Owner &owner, ClassTable &table) {
  SmallVector<uint8_t, 256> bytes;
  if (!appendAnnotations(owner, bytes))
    return {};
  return {
      llvm::arrayRefFromStringRef(table.saveString(llvm::toStringRef(bytes)))};
}

static Bytes exportValue(const Field &field, ClassTable &table) {
  const StaticValue &value = field.initialValue;
  Constant constant{ValueTag::Int, value.bits};
  if (value.string)
    constant = {ValueTag::String, 0, {value.string->str()}};
  else if (value.type)
    constant = {ValueTag::Type, 0, {value.type->getDescriptor().str()}};
  else if (!value.bits)
    return {};
  else if (field.getKind() == Kind::Boolean)
    constant.tag = ValueTag::Boolean;
  else if (field.getKind() == Kind::Long)
    constant.tag = ValueTag::Long;
  else if (field.getKind() == Kind::Float)
    constant.tag = ValueTag::Float;
  else if (field.getKind() == Kind::Double)
    constant.tag = ValueTag::Double;
  return encodeConstant(constant, table);
}

static ClassOp exportClass(const Class &source, mlir::OpBuilder &builder) {
  ClassTable &table = source.type->getTable();
  mlir::Location location = builder.getUnknownLoc();
  auto op = ClassOp::create(builder, location);
  op.setDescriptor(source.getDescriptor());
  op.setAccessFlags(source.accessFlags);
  op.setExternal(source.origin != Origin::Input);
  if (source.superType && source.superType != table.getKnownTypes().object)
    op.setSuperclass(source.superType->getDescriptor());
  if (!source.interfaceTypes.empty())
    op.setInterfacesAttr(builder.getStrArrayAttr(llvm::map_to_vector(
        source.interfaceTypes, std::mem_fn(&JavaType::getDescriptor))));
  op.setSourceFile(source.sourceFile);
  if (!op.getExternal())
    op.setAnnotations(exportAnnotations(source, table));

  mlir::OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&op.getMembers());
  auto declare = [&](auto declaration, const auto &member, const Twine &type) {
    declaration.setSignature(table.saveString((member.name + type).str()));
    declaration.setAccessFlags(member.accessFlags);
    if (!op.getExternal())
      declaration.setAnnotations(exportAnnotations(member, table));
    return declaration;
  };
  for (const Field &field : source.fields)
    declare(FieldDeclOp::create(builder, location), field,
            ":" + field.type->getDescriptor())
        .setValue(exportValue(field, table));
  for (const Method &method : source.methods)
    declare(MethodDeclOp::create(builder, location), method,
            method.prototype->descriptor);
  return op;
}

void hgraph::exportClasses(
    mlir::ModuleOp module,
    function_ref<StringRef(const Class *)> getVerifyError) {
  ClassTable &table = getClassTable(module.getContext());
  auto builder = mlir::OpBuilder::atBlockBegin(module.getBody());
  for (const Class *input : table.getInputClasses())
    exportClass(*input, builder)
        .setVerifyError(getVerifyError ? table.saveString(getVerifyError(input))
                                       : getDescribedVerifyError(*input));
  for (const Class *external : table.getLoadedClasses(Origin::ClassPath))
    exportClass(*external, builder);
}

//===----------------------------------------------------------------------===//
// From ops to the table
//===----------------------------------------------------------------------===//

namespace {
class Loader {
public:
  explicit Loader(ClassTable &table) : table(table) {}

  LogicalResult addClass(ClassOp op);
  LogicalResult addMethod(MethodOp op);
  LogicalResult fillTable();

private:
  MemberDescription describe(FieldDeclOp op);
  /// Fails if another op has defined `name` already.
  LogicalResult claim(Operation *&place, Operation *op, StringRef name);

  struct Entry {
    Operation *op = nullptr;
    ClassDescription description = {};
  };
  using MethodKey = std::tuple<const JavaType *, StringRef, StringRef>;

  ClassTable &table;
  llvm::MapVector<const JavaType *, Entry> classes;
  llvm::DenseMap<MethodKey, MethodDeclOp> declarations;
  llvm::DenseMap<MethodKey, Operation *> bodies;
};
} // namespace

LogicalResult Loader::claim(Operation *&place, Operation *op, StringRef name) {
  if (Operation *previous = std::exchange(place, op)) {
    mlir::InFlightDiagnostic error = mlir::emitError(op->getLoc())
                                     << dex::toUTF8(name)
                                     << " is defined twice";
    error.attachNote(previous->getLoc()) << "the first definition is here";
    return error;
  }
  return success();
}

MemberDescription Loader::describe(FieldDeclOp op) {
  auto [name, descriptor] = op.getSignature().split(':');
  MemberDescription field{name, descriptor, uint32_t(op.getAccessFlags())};
  field.annotations = op.getAnnotations().bytes;
  if (op.getValue().bytes.empty())
    return field;
  Constant value = *decodeConstant(op.getValue());
  if (value.tag == ValueTag::String)
    field.initialValue.string = table.saveString(value.strings[0]);
  else if (value.tag == ValueTag::Type)
    field.initialValue.type = table.getType(value.strings[0]);
  else
    field.initialValue.bits = dex::convertNumber(
        {value.tag, 0, value.bits}, abi::getKind(descriptor.front()));
  return field;
}

LogicalResult Loader::addClass(ClassOp op) {
  const JavaType *type = table.getType(op.getDescriptor());
  Entry &entry = classes[type];
  if (failed(claim(entry.op, op, op.getDescriptor())))
    return failure();
  ClassDescription &description = entry.description;
  description = {.descriptor = op.getDescriptor(),
                 .accessFlags = uint32_t(op.getAccessFlags()),
                 .superclass = op.getSuperclass(),
                 .sourceFile = op.getSourceFile(),
                 .annotations = op.getAnnotations().bytes,
                 .origin = op.getExternal() ? Origin::ClassPath : Origin::Input,
                 .verifyError = op.getVerifyError()};
  if (mlir::ArrayAttr interfaces = op.getInterfacesAttr())
    llvm::append_range(description.interfaces,
                       interfaces.getAsValueRange<mlir::StringAttr>());
  for (auto field : op.getMembers().getOps<FieldDeclOp>())
    description.fields.push_back(describe(field));
  for (auto method : op.getMembers().getOps<MethodDeclOp>()) {
    StringRef signature = method.getSignature();
    StringRef name = signature.take_front(signature.find('('));
    StringRef prototype = signature.drop_front(name.size());
    description.methods.push_back({name,
                                   prototype,
                                   uint32_t(method.getAccessFlags()),
                                   {},
                                   method.getAnnotations().bytes});
    declarations[{type, name, prototype}] = method;
  }
  return success();
}

LogicalResult Loader::addMethod(MethodOp op) {
  const MethodRef *method = op.getMethod();
  MethodKey key = {method->owner, method->name, method->prototype->descriptor};
  if (failed(claim(bodies[key], op, method->str())))
    return failure();
  uint32_t flags = op.getAccessFlags();
  if (MethodDeclOp declaration = declarations.lookup(key)) {
    constexpr uint32_t essential =
        abi::AccStatic | abi::AccAbstract | abi::AccNative;
    if (!((flags ^ declaration.getAccessFlags()) & essential))
      return success();
    mlir::InFlightDiagnostic error =
        mlir::emitError(op.getLoc(), "the method and its declaration differ in "
                                     "being static, abstract or native");
    error.attachNote(declaration.getLoc()) << "the declaration is here";
    return error;
  }

  Entry &entry = classes[method->owner];
  if (!entry.op)
    entry = {op, {method->owner->getDescriptor()}};
  entry.description.methods.push_back(
      {method->name, method->prototype->descriptor, flags});
  return success();
}

LogicalResult Loader::fillTable() {
  for (const Entry &entry : llvm::make_second_range(classes))
    if (Error error = table.addClass(entry.description))
      return mlir::emitError(entry.op->getLoc(),
                             llvm::toString(std::move(error)));
  return success();
}

LogicalResult hgraph::loadClasses(mlir::ModuleOp module) {
  Loader loader(
      module.getContext()->getOrLoadDialect<HGraphDialect>()->getClassTable());
  for (ClassOp op : module.getOps<ClassOp>())
    if (failed(loader.addClass(op)))
      return failure();
  for (MethodOp op : module.getOps<MethodOp>())
    if (failed(loader.addMethod(op)))
      return failure();
  return loader.fillTable();
}
