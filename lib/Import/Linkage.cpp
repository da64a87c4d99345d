//===- Linkage.cpp - Resolution, access and class initialization ----------===//
//
// A name resolves now, becomes a slot that the runtime resolves, or is certain
// to throw. The messages follow HotSpot's.
//
//===----------------------------------------------------------------------===//

#include "MethodImporter.h"

#include "dexmlir/Classes/Access.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using dex::CallKind;

/// `Point.x`
static std::string describe(const FieldRef *field) {
  return (field->owner->getPrettyName() + "." + field->name).str();
}

/// `'int Point.distance(int, int)'`
static std::string describe(const MethodRef *method) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << '\'' << method->prototype->result->getPrettyName() << ' '
     << method->owner->getPrettyName() << '.' << method->name << '(';
  llvm::interleaveComma(
      method->prototype->parameters, os,
      [&](const JavaType *type) { os << type->getPrettyName(); });
  os << ")'";
  return text;
}

template <typename Member>
static std::string describeDenial(const Class *from, const Member *member,
                                  StringRef noun) {
  StringRef visibility = member->isPrivate()             ? "private "
                         : member->is(abi::AccProtected) ? "protected "
                                                         : "";
  return ("class " + from->type->getPrettyName() + " tried to access " +
          visibility + noun + " " + describe(member))
      .str();
}

bool MethodImporter::checkClass(const JavaType *type) {
  const Class *cls = type->getDefinition();
  if (!cls || cls == method->parent)
    return true;
  if (cls->error != LinkageError::None && !cls->isArray())
    fail(cls->error, cls->errorMessage);
  else if (!cls->is(abi::AccPublic) && !canAccess(method->parent, cls))
    fail(LinkageError::IllegalAccess,
         "failed to access class " + type->getPrettyName() + " from class " +
             method->owner->getPrettyName());
  return !runEnded;
}

bool MethodImporter::checkField(const FieldRef *ref, const Field *field,
                                bool isStatic, bool isPut) {
  const Class *own = method->parent;
  if (!field)
    fail(LinkageError::NoSuchField, ref->name);
  else if (field->parent != own && !canAccess(own, field))
    fail(LinkageError::IllegalAccess, describeDenial(own, field, "field"));
  else if (field->isStatic() != isStatic)
    fail(LinkageError::IncompatibleClassChange,
         Twine("Expected ") + (isStatic ? "" : "non-") + "static field " +
             describe(ref));
  else if (isPut && field->isFinal() && field->parent != own)
    fail(LinkageError::IllegalAccess,
         "Update to final field " + describe(field) +
             " attempted from a different class (" +
             own->type->getPrettyName() + ")");
  return !runEnded;
}

bool MethodImporter::checkMethod(const MethodRef *ref, const Method *callee,
                                 CallKind kind) {
  const Class *own = method->parent;
  bool isInterface = ref->owner->getDefinition()->isInterface();
  bool isStatic = kind == CallKind::Static;
  auto failChange = [&](const Twine &message) {
    fail(LinkageError::IncompatibleClassChange, message);
  };

  if (kind == CallKind::Virtual && isInterface)
    failChange("Found interface " + ref->owner->getPrettyName() +
               ", but class was expected");
  else if (kind == CallKind::Interface && !isInterface)
    failChange("Found class " + ref->owner->getPrettyName() +
               ", but interface was expected");
  else if (!callee)
    failCall(LinkageError::NoSuchMethod, ref);
  else if (callee->parent != own && !canAccess(own, callee))
    fail(LinkageError::IllegalAccess, describeDenial(own, callee, "method"));
  else if (callee->isStatic() != isStatic)
    failChange((isStatic ? "Expected static method "
                         : "Expecting non-static method ") +
               describe(ref));
  else if (!isStatic && (callee->isPrivate() || callee->isConstructor()) !=
                            (kind == CallKind::Direct))
    failChange((kind == CallKind::Direct ? "Expected private method "
                                         : "Expecting non-private method ") +
               describe(ref));
  return !runEnded;
}

void MethodImporter::failCall(LinkageError error, const MethodRef *ref) {
  fail(error, describe(ref));
}

/// The methods of an invalid class never run, so they may take it to be valid.
bool MethodImporter::checkVerified(const Class *cls) {
  if (cls != method->parent)
    if (StringRef error = verifier.getError(cls); !error.empty())
      fail(LinkageError::Verify, error);
  return !runEnded;
}

Value MethodImporter::getClass(const JavaType *type) {
  if (!checkClass(type))
    return nullptr;
  return type->resolve() ? builder->loadClass(type)
                         : resolve(abi::SlotKind::Class, {.type = type});
}

bool MethodImporter::needsInitialization(const Class *cls) const {
  if (cls != method->parent)
    return !cls->linked || cls->hasInitializer;
  // The caller has checked. Any other method may run on an object that left the
  // initializer before that finished, or failed.
  if (method->isStatic() || method->isConstructor())
    return false;
  // If there is an instance, the supertypes' initializers have run.
  return cls->hasInitializer ||
         (!cls->linked && cls->findDeclaredMethod("<clinit>", "()V"));
}

Value MethodImporter::getInitializedClass(const Class *cls) {
  if (!checkVerified(cls))
    return nullptr;
  if (!needsInitialization(cls))
    return builder->loadClass(cls->type);
  Value &checked = initializedClasses[cls];
  if (!checked)
    checked = emitCheck(OpKind::ClinitCheck, builder->loadClass(cls->type));
  return checked;
}

Value MethodImporter::resolve(abi::SlotKind kind, Symbol symbol) {
  Type type = getType(symbol.type ? Kind::Reference : Kind::Long);
  ResolveOp op(emitThrowing(OpKind::Resolve, type, {}));
  op.setKind(kind);
  op.setSymbol(symbol);
  op.setReferrer(method->owner);
  return op;
}
