//===- Metadata.cpp - Classes, members and resources, for Java to read ----===//
//
// Reflection is written in Java, on top of dexrt.Metadata.
//
//===----------------------------------------------------------------------===//

#include "natives/Support.h"

using namespace dexrt;

static Class *find(String *descriptor) {
  std::string text = toModifiedUtf8(descriptor);
  return isClassDefined(text) ? resolveClass(text) : nullptr;
}

static Class *resolve(String *descriptor) {
  return resolveClass(toModifiedUtf8(descriptor));
}

static Array<String *> *listClasses(String *prefix, bool inCore) {
  std::string start = toModifiedUtf8(prefix);
  std::vector<std::string> descriptors;
  for (abi::Image *image : getImages())
    if (bool(image->isCore) == inCore)
      for (auto &entry : std::span(image->classes.get(), image->classCount))
        if (std::string_view descriptor = entry.value->descriptor.get();
            descriptor.starts_with(start))
          descriptors.emplace_back(descriptor);
  return newStringArray(descriptors);
}

static String *newInternedString(std::string_view text) {
  String *string = newString(text);
  return string ? intern(string) : nullptr;
}

static String *getName(Class *type) {
  return newInternedString(getClassName(type));
}
static String *getSourceFile(Class *type) {
  return type->sourceFile.get() ? newString(type->sourceFile.get()) : nullptr;
}
static int32_t getAccessFlags(Class *type) { return type->accessFlags; }
static int64_t getAnnotations(Class *type) {
  return addressOf(type->annotations.get());
}
static Class *getComponent(Class *type) { return type->component; }

static Class *getSuperclass(Class *type) {
  return isInterface(type) ? nullptr : type->superclass.get();
}

static Array<Class *> *listInterfaces(Class *type) {
  std::span<Ptr<Class>> interfaces = getInterfaces(type);
  auto *array = newObjectArray<Class *>(type->header.type, interfaces.size());
  for (size_t index = 0; array && index < interfaces.size(); ++index)
    array->set(index, interfaces[index]);
  return array;
}

static bool hasInstance(Class *type, Object *object) {
  return isInstance(object, type);
}

static bool isAssignableFrom(Class *type, Class *other) {
  if (!other)
    return throwNullPointer();
  return isSubtype(other, type);
}

static Class *getPrimitive(char16_t letter) {
  return getPrimitiveClass(abi::getKind(char(letter)));
}

static AnyArray *newArray(Class *component, int32_t length) {
  return allocateArray(getArrayClass(component), length);
}

static AnyArray *newLevel(Class *type, std::span<const int32_t> lengths) {
  Handle array = allocateArray(type, lengths.front());
  for (int32_t index = 0;
       array && lengths.size() > 1 && index < lengths.front(); ++index) {
    AnyArray *row = newLevel(type->component, lengths.subspan(1));
    if (!row)
      return nullptr;
    static_cast<ObjectArray *>(array.get())->set(index, row);
  }
  return array;
}

/// Dex makes `new int[a][b]` by reflection, so this is worth a native.
static AnyArray *newMultiArray(Class *type, IntArray *lengthArray) {
  int32_t lengths[UINT8_MAX];
  size_t count = 0;
  for (int32_t length : lengthArray->elements()) {
    if (length < 0)
      return newArray(type, length);
    lengths[count++] = length;
    type = getArrayClass(type);
  }
  return newLevel(type, {lengths, count});
}

template <auto GetMembers> static IntArray *listMembers(Class *type) {
  std::vector<int32_t> addresses;
  for (auto &member : GetMembers(type))
    addresses.push_back(toInt(&member));
  return newIntArray(addresses);
}

template <auto Find>
static int32_t findMethodBy(Class *type, String *name, String *descriptor) {
  return toInt(Find(type, toModifiedUtf8(name), toModifiedUtf8(descriptor)));
}

static Class *findFieldOwner(Class *type, String *name, String *descriptor) {
  return findField(type, toModifiedUtf8(name), toModifiedUtf8(descriptor))
      .owner;
}

template <typename Member> static String *getMemberName(int32_t member) {
  return newInternedString(fromInt<Member>(member)->name.get());
}
template <typename Member> static String *getMemberDescriptor(int32_t member) {
  return newString(fromInt<Member>(member)->descriptor.get());
}
template <typename Member> static int32_t getMemberFlags(int32_t member) {
  return fromInt<Member>(member)->accessFlags;
}
template <typename Member> static int64_t getMemberAnnotations(int32_t member) {
  return addressOf(fromInt<Member>(member)->annotations.get());
}
static int32_t getFieldOffset(int32_t field) {
  return fromInt<Field>(field)->offset;
}
static Class *getMethodOwner(int32_t method) {
  return getOwner(fromInt<Method>(method));
}

static String *readString(int64_t address) {
  return newString(pointerTo(address));
}

static bool hasResource(String *name, bool inCore, int32_t index) {
  return findResource(toUtf8(name), inCore, index).has_value();
}

static ByteArray *readResource(String *name, bool inCore, int32_t index) {
  auto bytes = findResource(toUtf8(name), inCore, index);
  return bytes ? newByteArray(*bytes) : nullptr;
}

static constexpr char kClass[] = "Ljava/lang/Class;";
static constexpr char kMetadata[] = "Ldexrt/Metadata;";
static constexpr char kResources[] = "Ldexrt/Resources;";

// clang-format off
DEXRT_NATIVES(Metadata,
  native<getName>(kMetadata, "className"),
  native<getSuperclass>(kClass, "getSuperclass"),
  native<hasInstance>(kClass, "isInstance"),
  native<isAssignableFrom>(kClass, "isAssignableFrom"),
  native<find>(kMetadata, "find"),
  native<resolve>(kMetadata, "resolve"),
  native<listClasses>(kMetadata, "listClasses"),
  native<getPrimitive>(kMetadata, "primitive"),
  native<newMultiArray>(kMetadata, "newMultiArray"),
  native<newArray>(kMetadata, "newArray"),
  native<isPrimitive>(kMetadata, "isPrimitive"),
  native<isCoreClass>(kMetadata, "isCore"),
  native<getComponent>(kMetadata, "component"),
  native<listInterfaces>(kMetadata, "interfaces"),
  native<getSourceFile>(kMetadata, "sourceFile"),
  native<getAccessFlags>(kMetadata, "classFlags"),
  native<getAnnotations>(kMetadata, "classAnnotations"),
  native<listMembers<getFields>>(kMetadata, "fields"),
  native<getMemberName<Field>>(kMetadata, "fieldName"),
  native<getMemberDescriptor<Field>>(kMetadata, "fieldDescriptor"),
  native<getMemberFlags<Field>>(kMetadata, "fieldFlags"),
  native<getMemberAnnotations<Field>>(kMetadata, "fieldAnnotations"),
  native<getFieldOffset>(kMetadata, "fieldOffset"),
  native<listMembers<getMethods>>(kMetadata, "methods"),
  native<findFieldOwner>(kMetadata, "findFieldOwner"),
  native<findMethodBy<findDeclaredMethod>>(kMetadata, "findMethod"),
  native<findMethodBy<findMethod>>(kMetadata, "findInheritedMethod"),
  native<getMemberName<Method>>(kMetadata, "methodName"),
  native<getMemberDescriptor<Method>>(kMetadata, "methodDescriptor"),
  native<getMemberFlags<Method>>(kMetadata, "methodFlags"),
  native<getMemberAnnotations<Method>>(kMetadata, "methodAnnotations"),
  native<getMethodOwner>(kMetadata, "methodOwner"),
  native<readString>(kMetadata, "readString"),
  native<hasResource>(kResources, "exists"),
  native<readResource>(kResources, "read"))
// clang-format on
