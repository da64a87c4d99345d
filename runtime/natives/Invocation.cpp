//===- Invocation.cpp - Calls with boxed arguments, and proxies -----------===//

#include "natives/Support.h"
#include "vm/Arguments.h"

#include <cstring>

using namespace dexrt;

namespace {
/// The class that wraps a primitive kind.
struct Box {
  constexpr Box(const char *type, const char *factory)
      : valueOf(type, "valueOf", factory), value(type, "value") {}

  KnownMethod valueOf;
  KnownFieldBase value;
};
} // namespace

#define BOX(Name, letter)                                                      \
  Box("Ljava/lang/" #Name ";", "(" #letter ")Ljava/lang/" #Name ";")
/// In the order of Kind.
static constinit Box boxes[] = {
    BOX(Boolean, Z), BOX(Byte, B), BOX(Character, C), BOX(Short, S),
    BOX(Integer, I), BOX(Long, J), BOX(Float, F),     BOX(Double, D)};

/// May collect.
static Object *box(Kind kind, Value value) {
  if (kind == Kind::Void)
    return nullptr;
  if (kind == Kind::Reference)
    return value.as<Object *>();
  return boxes[unsigned(kind)].valueOf.call<Object *>(value);
}

/// Java has checked that a primitive has the box of exactly this kind.
static Value unbox(Kind kind, Object *object) {
  if (kind == Kind::Reference || kind == Kind::Void)
    return object;
  uint32_t offset = boxes[unsigned(kind)].value.getOffset();
  if (kind == Kind::Byte)
    return loadField<int8_t>(object, offset);
  if (kind == Kind::Short)
    return loadField<int16_t>(object, offset);
  Value value;
  std::memcpy(&value.bits, &fieldAt<char>(object, offset), abi::getSize(kind));
  return value;
}

static uint64_t callForBits(int32_t address, bool selects, Object *receiver,
                            ObjectArray *arguments) {
  Method *method = fromInt<Method>(address);
  Signature signature(method);
  std::span kinds = signature.getArguments();
  std::span values(
      static_cast<Value *>(__builtin_alloca(kinds.size() * sizeof(Value))),
      kinds.size());
  size_t count = 0;
  if (!(method->accessFlags & abi::AccStatic))
    values[count++] = receiver;
  for (Object *argument : arguments->elements()) {
    values[count] = unbox(kinds[count], argument);
    ++count;
  }
  return (selects ? invoke(method, values) : invokeExact(method, values)).bits;
}

static Object *call(int32_t address, bool selects, Object *receiver,
                    ObjectArray *arguments) {
  Kind kind = Signature(fromInt<Method>(address)).getResult();
  Value result = callForBits(address, selects, receiver, arguments);
  return isExceptionPending() ? nullptr : box(kind, result);
}

/// Makes an array for a call's arguments, with the references filled in. It
/// recurses to keep each in a Handle while it allocates.
static ObjectArray *gatherReferences(std::span<const Kind> kinds,
                                     std::span<Value> values,
                                     size_t index = 0) {
  static constinit KnownClass objectClass("Ljava/lang/Object;");
  while (index < kinds.size() && kinds[index] != Kind::Reference)
    ++index;
  if (index == kinds.size())
    return newObjectArray(objectClass, kinds.size());
  Handle reference = values[index].as<Object *>();
  ObjectArray *array = gatherReferences(kinds, values, index + 1);
  if (array)
    array->set(index, reference);
  return array;
}

static Value runProxyMethod(Method *method, std::span<Value> values) {
  static constinit KnownMethod dispatch("Ldexrt/Proxies;", "dispatch");
  static constinit KnownMethod construct(
      "Ljava/lang/reflect/Proxy;", "<init>",
      "(Ljava/lang/reflect/InvocationHandler;)V");
  if (*method->name.get() == '<')
    return invokeExact(construct.get(), values);

  Handle proxy = values.front().as<Object *>();
  values = values.subspan(1);
  Signature signature(method);
  std::span kinds = signature.getArguments().subspan(1);

  Handle arguments = gatherReferences(kinds, values);
  for (size_t index = 0; index < kinds.size() && !isExceptionPending(); ++index)
    if (kinds[index] != Kind::Reference) {
      Object *boxed = box(kinds[index], values[index]);
      arguments->set(index, boxed);
    }
  if (isExceptionPending())
    return {};
  int32_t index = method - getMethods(getOwner(method)).data();
  Object *result = dispatch.call<Object *>(proxy, index, arguments);
  return isExceptionPending() ? Value() : unbox(signature.getResult(), result);
}

/// `methods` holds a name and a descriptor for each.
static Class *defineProxy(String *descriptor, int32_t accessFlags,
                          Array<Class *> *interfaces,
                          Array<String *> *methods) {
  static constinit KnownClass proxyClass("Ljava/lang/reflect/Proxy;");
  std::vector<Class *> supertypes(interfaces->elements().begin(),
                                  interfaces->elements().end());
  std::vector<std::string> texts;
  for (String *text : methods->elements())
    texts.push_back(toModifiedUtf8(text));
  std::vector<MethodDefinition> definitions;
  for (size_t index = 0; index < texts.size(); index += 2)
    definitions.push_back(
        {texts[index], texts[index + 1], abi::AccPublic | abi::AccFinal});
  definitions.push_back(
      {"<init>", "(Ljava/lang/reflect/InvocationHandler;)V", abi::AccPublic});
  return defineClass({toModifiedUtf8(descriptor),
                      uint32_t(accessFlags),
                      proxyClass,
                      supertypes,
                      {},
                      definitions,
                      runProxyMethod});
}

// clang-format off
DEXRT_NATIVES(Invocation,
  native<call>("Ldexrt/Calls;", "call"),
  native<callForBits>("Ldexrt/Calls;", "callForBits"),
  native<defineProxy>("Ldexrt/Proxies;", "define"))
// clang-format on
