//===- Definitions.cpp - Classes from dex and from descriptions -----------===//

#include "Linking.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Dex/Names.h"
#include "dexmlir/Dex/Values.h"

using namespace dexmlir;
using abi::ValueTag;

template <typename T>
static MutableArrayRef<T> allocate(size_t count, Arena &arena) {
  T *items = arena.Allocate<T>(count);
  std::uninitialized_default_construct_n(items, count);
  return {items, count};
}

template <typename Member>
static MutableArrayRef<Member> allocateMembers(const Class *parent,
                                               size_t count, Arena &arena) {
  MutableArrayRef<Member> members = allocate<Member>(count, arena);
  for (Member &member : members) {
    member.owner = parent->type;
    member.parent = parent;
    member.resolved.store(&member, std::memory_order_relaxed);
  }
  return members;
}

static LoadedClass *createClass(const JavaType *type, size_t numFields,
                                size_t numMethods, Arena &arena) {
  auto *loaded = new (arena) LoadedClass;
  loaded->type = type;
  loaded->fields = loaded->ownFields =
      allocateMembers<Field>(loaded, numFields, arena);
  loaded->methods = loaded->ownMethods =
      allocateMembers<Method>(loaded, numMethods, arena);
  return loaded;
}

static void readStaticValues(LoadedClass &loaded, uint32_t offset) {
  SmallVector<dex::Value> values = dex::readValues(*loaded.dexFile, offset);
  for (auto [value, field] : llvm::zip_first(values, loaded.ownFields)) {
    StaticValue &initial = field.initialValue;
    if (value.tag == ValueTag::String)
      initial.string = loaded.dexFile->getString(value.bits);
    else if (value.tag == ValueTag::Type)
      initial.type = loaded.dexCache->getType(value.bits);
    else
      initial.bits = dex::convertNumber(value, field.getKind());
  }
}

LoadedClass *dexmlir::readClass(const DexCache &cache, uint32_t index,
                                Arena &arena) {
  const dex::DexFile &file = cache.getFile();
  const dex::ClassDef &definition = file.getClasses()[index];
  dex::ClassData data;
  file.readClassData(definition, data);

  LoadedClass *loaded =
      createClass(cache.getType(definition.classIndex), data.fields.size(),
                  data.methods.size(), arena);
  loaded->accessFlags = definition.accessFlags;
  loaded->origin = cache.getOrigin();
  loaded->dexFile = &file;
  loaded->dexCache = &cache;
  loaded->dexIndex = index;
  if (definition.superclassIndex != dex::kNoIndex)
    loaded->superType = cache.getType(definition.superclassIndex);
  if (definition.sourceFileIndex != dex::kNoIndex)
    loaded->sourceFile = file.getString(definition.sourceFileIndex);

  ArrayRef<uint16_t> listed = file.getTypeList(definition.interfacesOffset);
  auto interfaces = allocate<const JavaType *>(listed.size(), arena);
  for (auto [interface, typeIndex] : llvm::zip_equal(interfaces, listed))
    interface = cache.getType(typeIndex);
  loaded->interfaceTypes = interfaces;

  for (auto [field, member] : llvm::zip_equal(loaded->ownFields, data.fields)) {
    const dex::FieldId &id = file.getFields()[member.index];
    field.name = file.getString(id.nameIndex);
    field.type = cache.getType(id.typeIndex);
    field.accessFlags = member.accessFlags;
    field.dexIndex = member.index;
  }
  for (auto [method, member] :
       llvm::zip_equal(loaded->ownMethods, data.methods)) {
    const dex::MethodId &id = file.getMethods()[member.index];
    method.name = file.getString(id.nameIndex);
    method.prototype = cache.getPrototype(id.protoIndex);
    method.accessFlags = member.accessFlags;
    method.dexIndex = member.index;
    method.codeOffset = member.codeOffset;
  }
  readStaticValues(*loaded, definition.staticValuesOffset);
  indexMembers(*loaded, arena);
  return loaded;
}

static Error refuse(const Twine &cause, StringRef name, StringRef detail = {}) {
  return llvm::createStringError(cause + " '" + dex::toUTF8(name) +
                                 dex::toUTF8(detail) + "'");
}

static Error buildMembers(LoadedClass &loaded,
                          const ClassDescription &description, Arena &arena) {
  ClassTable &table = loaded.type->getTable();
  for (auto [field, member] :
       llvm::zip_equal(loaded.ownFields, description.fields)) {
    field.name = table.saveString(member.name);
    field.type = table.getType(member.descriptor);
    field.accessFlags = member.accessFlags;
    field.initialValue = member.initialValue;
    if (std::optional<StringRef> &string = field.initialValue.string)
      string = table.saveString(*string);
    if (!dex::isMemberName(field.name) || !field.type ||
        field.getKind() == Kind::Void)
      return refuse("malformed field", member.name);
  }
  for (auto [method, member] :
       llvm::zip_equal(loaded.ownMethods, description.methods)) {
    method.name = table.saveString(member.name);
    method.prototype = table.getPrototype(member.descriptor);
    method.accessFlags = member.accessFlags;
    if (!dex::isMemberName(method.name) || !method.prototype)
      return refuse("malformed method", member.name, member.descriptor);
  }

  indexMembers(loaded, arena);
  for (const Field &field : loaded.fields)
    if (loaded.findDeclaredField(field) != &field)
      return refuse("repeated field", field.name);
  for (const Method &method : loaded.methods)
    if (loaded.findDeclaredMethod(method) != &method)
      return refuse("repeated method", method.name,
                    method.prototype->descriptor);
  return Error::success();
}

Expected<LoadedClass *> dexmlir::buildClass(ClassTable &table,
                                            const ClassDescription &description,
                                            Arena &arena) {
  const JavaType *object = table.getKnownTypes().object;
  SmallVector<StringRef> names = {description.descriptor,
                                  description.superclass.empty()
                                      ? object->getDescriptor()
                                      : description.superclass};
  llvm::append_range(names, description.interfaces);
  SmallVector<const JavaType *> types;
  for (StringRef name : names) {
    types.push_back(table.getType(name));
    if (!types.back() || !name.starts_with('L'))
      return refuse("expected a class, but found", name);
  }
  if (types[0] == object && (types[1] != object || types.size() > 2))
    return llvm::createStringError("Object cannot have a supertype");

  LoadedClass *loaded = createClass(types[0], description.fields.size(),
                                    description.methods.size(), arena);
  loaded->accessFlags = description.accessFlags;
  loaded->origin = description.origin;
  loaded->verifyError = table.saveString(description.verifyError);
  loaded->superType = types[0] == object ? nullptr : types[1];
  loaded->interfaceTypes = ArrayRef(types).drop_front(2).copy(arena);
  loaded->sourceFile = table.saveString(description.sourceFile);

  SmallVector<ArrayRef<uint8_t>> annotations = {
      ArrayRef(description.annotations).copy(arena)};
  for (const auto *members : {&description.fields, &description.methods})
    for (const MemberDescription &member : *members)
      annotations.push_back(ArrayRef(member.annotations).copy(arena));
  loaded->declaredAnnotations = ArrayRef(annotations).copy(arena);

  if (Error error = buildMembers(*loaded, description, arena))
    return error;
  return loaded;
}

LoadedClass *dexmlir::buildImplicitClass(const JavaType *type, Arena &arena) {
  LoadedClass *loaded = createClass(type, 0, 0, arena);
  loaded->accessFlags = abi::AccPublic | abi::AccFinal | abi::AccAbstract;
  if (!type->isArray())
    return loaded;
  const KnownTypes &known = type->getTable().getKnownTypes();
  loaded->superType = known.object;
  loaded->interfaceTypes =
      ArrayRef({known.cloneable, known.serializable}).copy(arena);
  if (!type->getComponent()->getDefinition()->isPublic())
    loaded->accessFlags &= ~abi::AccPublic;
  return loaded;
}

StringRef dexmlir::getDescribedVerifyError(const Class &definition) {
  return static_cast<const LoadedClass &>(definition).verifyError;
}
