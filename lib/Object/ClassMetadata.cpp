//===- ClassMetadata.cpp - Each abi::Class and its members ----------------===//

#include "ImageBuilder.h"

#include "SymbolNames.h"
#include "dexmlir/Classes/Annotations.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Support/Counter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace dexmlir;
using namespace dexmlir::object;
using ClassPointer = abi::Ptr<abi::Class>;

static Counter numAnnotationBytes("object", "bytes of annotations");
static Counter numClassBytes("object", "bytes of classes, vtables and statics");

void ImageBuilder::placeClass(const Class &definition) {
  ClassPlace &place = classes[&definition];
  place.symbol = getSymbol(getClassName(definition));
  place.offset = define(place.symbol, definition.classSize,
                        /*isWeak=*/definition.origin == Origin::Implicit);
  numClassBytes += definition.classSize;
  classTable.emplace_back(abi::hashDescriptor(definition.getDescriptor()),
                          place.symbol);
}

Address ImageBuilder::getClass(const Class &definition) {
  llvm::MCSymbol *&symbol = classes[&definition].symbol;
  if (symbol)
    return {symbol};
  if (definition.origin != Origin::Implicit)
    return {symbol = getSymbol(getClassName(definition))};
  placeClass(definition);
  addClass(definition, "", nullptr);
  return {classes[&definition].symbol};
}

Address ImageBuilder::getMethodData(const Method &method) {
  llvm::MCSymbol *&symbol = classes[method.parent].methodsSymbol;
  if (!symbol)
    symbol = getSymbol(getMethodTableName(*method.parent));
  return {symbol, int32_t(method.getIndex() * sizeof(abi::Method))};
}

template <typename Owner>
uint32_t ImageBuilder::addAnnotations(const Owner &owner) {
  annotationBytes.clear();
  if (!appendAnnotations(owner, annotationBytes))
    return 0;
  // Many members have the same ones, such as a signature or a list of throws.
  StringRef bytes = llvm::toStringRef(annotationBytes);
  uint32_t &offset = annotations[uint32_t(llvm::xxh3_64bits(bytes)) >> 1];
  StringRef written(blob.bytes.data(), blob.bytes.size());
  if (!offset || !written.substr(offset).starts_with(bytes)) {
    offset = blob.append(bytes);
    numAnnotationBytes += bytes.size();
  }
  return offset;
}

static abi::ClassState getState(const Class &definition, bool failsToVerify) {
  if (definition.error != abi::LinkageError::None)
    return abi::ClassState::Erroneous;
  if (!definition.linked)
    return abi::ClassState::Unlinked;
  if (failsToVerify)
    return abi::ClassState::Erroneous;
  return definition.hasInitializer ? abi::ClassState::Uninitialized
                                   : abi::ClassState::Initialized;
}

void ImageBuilder::addClass(const Class &definition, StringRef verifyError,
                            const InitialState *state) {
  Record<abi::Class> record(blob, classes[&definition].offset);
  blob.refer(record.getOffset() + offsetof(abi::Object, type),
             getClass(*table.getKnownTypes().javaClass->getDefinition()));
  record->state = state ? abi::ClassState::Initialized
                        : getState(definition, !verifyError.empty());
  record->elementKind =
      definition.component ? definition.component->type->getKind() : Kind::Void;
  record->flags = definition.flags;
  record->accessFlags = definition.accessFlags;
  record->instanceSize = definition.instanceSize;
  record->referenceMask = definition.referenceMask;
  record->staticReferenceOffset = definition.staticReferenceOffset;
  record->staticReferenceCount = definition.staticReferenceCount;
  record.link(&abi::Class::descriptor, addName(definition.getDescriptor()));
  record.link(&abi::Class::sourceFile, addName(definition.sourceFile));
  record.link(&abi::Class::annotations, addAnnotations(definition));

  if (definition.error != abi::LinkageError::None) {
    record->error = definition.error;
    record.link(&abi::Class::errorMessage, addName(definition.errorMessage));
  } else if (!verifyError.empty()) {
    record->error = abi::LinkageError::Verify;
    record.link(&abi::Class::errorMessage, addName(verifyError));
  }

  if (definition.linked)
    addSupertypes(definition, record);
  else if (record->state == abi::ClassState::Unlinked)
    addSupertypeNames(definition, record);
  addFields(definition, record, /*withInitialValues=*/!state);
  if (state)
    addInitialState(definition, record.getOffset(), *state);
  addMethods(definition, record);
}

void ImageBuilder::addSupertypes(const Class &definition,
                                 Record<abi::Class> record) {
  if (definition.superclass)
    record.point(&abi::Class::superclass, getClass(*definition.superclass));
  if (definition.component)
    record.point(&abi::Class::component, getClass(*definition.component));

  Record<ClassPointer> display(blob, record.getOffset() +
                                         offsetof(abi::Class, display));
  for (const Class *base = &definition; base; base = base->superclass)
    if (base->depth < abi::kDisplaySize && !base->isInterface() &&
        !base->isArray() && !base->isPrimitive())
      blob.refer(display[base->depth].getOffset(), getClass(*base));

  record->interfaceCount = definition.interfaceTypes.size();
  auto interfaces =
      Record<ClassPointer>::allocate(blob, record->interfaceCount);
  record.link(&abi::Class::interfaces, interfaces.getOffset());
  for (auto [index, type] : llvm::enumerate(definition.interfaceTypes))
    blob.refer(interfaces[index].getOffset(), getClass(*type->getDefinition()));

  record->vtableLength = definition.vtable.size();
  for (auto [index, method] : llvm::enumerate(definition.vtable))
    blob.refer(record.getOffset() + abi::getVtableOffset(index),
               method ? getCode(*method)
                      : getEntryPoint(abi::EntryPoint::ConflictingMethod),
               Blob::Width::Absolute64);
}

void ImageBuilder::addSupertypeNames(const Class &definition,
                                     Record<abi::Class> record) {
  record->interfaceCount = definition.interfaceTypes.size();
  record.link(&abi::Class::supertypeDescriptors, blob.bytes.size());
  for (const JavaType *type : llvm::concat<const JavaType *const>(
           ArrayRef(definition.superType), definition.interfaceTypes)) {
    blob.append(type->getDescriptor());
    blob.bytes.push_back('\0');
  }
}

void ImageBuilder::addFields(const Class &definition, Record<abi::Class> record,
                             bool withInitialValues) {
  record->fieldCount = definition.fields.size();
  auto entries = Record<abi::Field>::allocate(blob, record->fieldCount);
  record.link(&abi::Class::fields, entries.getOffset());
  for (auto [index, field] : llvm::enumerate(definition.fields)) {
    Record<abi::Field> entry = entries[index];
    entry.link(&abi::Field::name, addName(field.name));
    entry.link(&abi::Field::descriptor, addName(field.type->getDescriptor()));
    entry.link(&abi::Field::annotations, addAnnotations(field));
    entry->accessFlags = field.accessFlags;
    entry->offset = field.offset;
    if (field.isStatic() && withInitialValues)
      addInitialValue(field, record.getOffset() + field.offset);
  }
}

void ImageBuilder::addInitialValue(const Field &field, uint32_t offset) {
  const StaticValue &value = field.initialValue;
  if (field.getKind() != Kind::Reference)
    std::memcpy(&blob.bytes[offset], &value.bits,
                abi::getSize(field.getKind()));
  else if (value.string)
    blob.refer(offset, getString(*value.string));
  else if (const Class *named = value.type ? value.type->resolve() : nullptr)
    blob.refer(offset, getClass(*named));
}

void ImageBuilder::addMethods(const Class &definition,
                              Record<abi::Class> record) {
  Record<abi::Method> entries(blob, classes[&definition].methodsOffset);
  record->methodCount = definition.methods.size();
  record.link(&abi::Class::methods, entries.getOffset());
  for (auto [index, method] : llvm::enumerate(definition.methods)) {
    Record<abi::Method> entry = entries[index];
    entry.link(&abi::Method::owner, record.getOffset());
    entry.link(&abi::Method::name, addName(method.name));
    entry.link(&abi::Method::descriptor, addName(method.prototype->descriptor));
    entry.link(&abi::Method::annotations, addAnnotations(method));
    entry.point(&abi::Method::code, getCode(method));
    entry->accessFlags = method.accessFlags;
    if (method.is(abi::AccDeclaredSynchronized))
      entry->accessFlags |= abi::AccSynchronized;
    entry->vtableIndex = method.vtableIndex;
  }
}
