//===- Fields.cpp - The JNI's functions on fields -------------------------===//

#include "jni/Functions.h"
#include "vm/Known.h"

using namespace dexrt;
using namespace dexrt::jni;

namespace {
/// What a jfieldID holds. A Field does not know its class.
struct FieldId {
  static FieldId of(jfieldID id) { return __builtin_bit_cast(FieldId, id); }
  jfieldID get() const { return __builtin_bit_cast(jfieldID, *this); }

  Ptr<Class> owner;
  Ptr<Field> field;
};
} // namespace

template <bool IsStatic>
static jfieldID findId(Class *type, const char *name, const char *descriptor) {
  if (!initializeClass(type))
    return nullptr;
  auto [owner, field] = findField(type, name, descriptor);
  if (!field || !*descriptor ||
      bool(field->accessFlags & abi::AccStatic) != IsStatic)
    return throwLinkageError(abi::LinkageError::NoSuchField, "%s.%s %s",
                             getClassName(type).c_str(), name, descriptor);
  // That of a superinterface has not been initialized with the class.
  return initializeClass(owner) ? FieldId{owner, field}.get() : nullptr;
}

static constexpr const char *kField = "Ljava/lang/reflect/Field;";

static jfieldID fromReflected(Object *reflected) {
  static constinit KnownField<Class *> owner(kField, "clazz");
  static constinit KnownField<uint32_t> slot(kField, "slot");
  FieldId id = {owner.get(reflected), pointerTo<Field>(slot.get(reflected))};
  return initializeClass(id.owner) ? id.get() : nullptr;
}

static Object *toReflected(Class *, jfieldID id, bool) {
  static constinit KnownMethod make("Ljava/lang/reflect/DexMembers;",
                                    "newField");
  auto [owner, field] = FieldId::of(id);
  return make.call<Object *>(owner.get(), field.address);
}

/// `object` counts for nothing if the field is static.
template <typename T> static T &locate(Object *object, FieldId id) {
  bool isStatic = id.field->accessFlags & abi::AccStatic;
  return fieldAt<T>(isStatic ? asObject(id.owner) : object, id.field->offset);
}

template <typename T> static T get(Object *object, jfieldID id) {
  return std::atomic_ref(locate<T>(object, FieldId::of(id))).load();
}

template <typename T> static void set(Object *object, jfieldID id, T value) {
  bool isVolatile = FieldId::of(id).field->accessFlags & abi::AccVolatile;
  std::atomic_ref(locate<T>(object, FieldId::of(id)))
      .store(value, isVolatile ? std::memory_order_seq_cst
                               : std::memory_order_relaxed);
}

static void setBoolean(Object *object, jfieldID id, jboolean value) {
  set<jboolean>(object, id, value & 1);
}

static Object *getReference(Object *object, jfieldID id) {
  return pointerTo<Object>(get<uint32_t>(object, id));
}

static void setReference(Object *object, jfieldID id, Object *value) {
  set<uint32_t>(object, id, addressOf(value));
  markCard(&locate<uint32_t>(object, FieldId::of(id)));
}

void jni::addFieldFunctions(FunctionTable &table) {
  table.GetFieldID = entry<findId<false>>;
  table.GetStaticFieldID = entry<findId<true>>;
  table.FromReflectedField = entry<fromReflected>;
  table.ToReflectedField = entry<toReflected>;

#define ADD_ACCESSORS(Name, getter, setter)                                    \
  table.Get##Name##Field = entry<getter>;                                      \
  table.Set##Name##Field = entry<setter>;                                      \
  table.GetStatic##Name##Field = entry<getter>;                                \
  table.SetStatic##Name##Field = entry<setter>;
#define ADD_PLAIN(Name, type) ADD_ACCESSORS(Name, get<type>, set<type>)
  DEXRT_EACH_JNI_PRIMITIVE(ADD_PLAIN)
  ADD_ACCESSORS(Boolean, get<jboolean>, setBoolean)
  ADD_ACCESSORS(Object, getReference, setReference)
}
