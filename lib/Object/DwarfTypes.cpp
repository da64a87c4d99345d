//===- DwarfTypes.cpp - Java's types, as a debugger of C sees them --------===//

#include "DwarfTypes.h"

#include "dexmlir/ABI/Objects.h"
#include "dexmlir/Classes/ClassTable.h"

using namespace dexmlir;
using namespace dexmlir::object;
using namespace llvm::dwarf;

void DwarfTypes::addTyped(Tag tag, SmallVector<DwarfValue, 4> values,
                          const JavaType *type, bool isInstance, bool isOpen) {
  values.push_back(DwarfValue::entry(DW_AT_type, 0));
  entries.add(tag, values, isOpen);
  uses.emplace_back(entries.locateLastWord(), Subject(type, isInstance));
}

static DwarfValue getName(const JavaType *type) {
  // gdb chooses a character's encoding by the name of its type.
  return DwarfValue::text(DW_AT_name, type->getKind() == Kind::Char
                                          ? "char16_t"
                                          : type->getPrettyName());
}

static DwarfValue atOffset(uint32_t offset) {
  return DwarfValue::number(DW_AT_data_member_location, offset);
}

uint32_t DwarfTypes::defineArray(const JavaType *type) {
  constexpr unsigned kLengthOffset = offsetof(abi::Array, length);
  const JavaType *component = type->getComponent();
  unsigned dataOffset = abi::getArrayDataOffset(component->getKind());

  uint32_t elements = entries.info.bytes.size();
  addTyped(DW_TAG_array_type, {}, component, /*isInstance=*/false,
           /*isOpen=*/true);
  entries.add(
      DW_TAG_subrange_type,
      DwarfValue::expression(DW_AT_count,
                             {DW_OP_push_object_address,
                              uint8_t(DW_OP_lit0 + dataOffset - kLengthOffset),
                              DW_OP_minus, DW_OP_deref_size, sizeof(int32_t)}));
  entries.close();

  uint32_t offset = entries.open(
      DW_TAG_structure_type,
      {getName(type), DwarfValue::number(DW_AT_byte_size, dataOffset)});
  addTyped(DW_TAG_member,
           {DwarfValue::text(DW_AT_name, "length"), atOffset(kLengthOffset)},
           type->getTable().getType(Kind::Int));
  entries.add(DW_TAG_member,
              {DwarfValue::text(DW_AT_name, "data"), atOffset(dataOffset),
               DwarfValue::entry(DW_AT_type, elements)});
  entries.close();
  return offset;
}

uint32_t DwarfTypes::defineClass(const JavaType *type) {
  const Class *definition = type->resolve();
  if (!definition)
    return entries.add(DW_TAG_structure_type,
                       {getName(type), DwarfValue::flag(DW_AT_declaration)});
  uint32_t size =
      std::max<uint32_t>(definition->instanceSize, sizeof(abi::Object));
  uint32_t offset =
      entries.open(DW_TAG_structure_type,
                   {getName(type), DwarfValue::number(DW_AT_byte_size, size)});
  if (const Class *base = definition->superclass; base && !base->isObject())
    addTyped(DW_TAG_inheritance, {atOffset(0)}, base->type,
             /*isInstance=*/true);
  for (const Field &field : definition->fields)
    if (!field.isStatic())
      addTyped(
          DW_TAG_member,
          {DwarfValue::text(DW_AT_name, field.name), atOffset(field.offset)},
          field.type);
  entries.close();
  return offset;
}

uint32_t DwarfTypes::define(Subject subject) {
  const JavaType *type = subject.getPointer();
  if (subject.getInt())
    return type->isArray() ? defineArray(type) : defineClass(type);

  uint32_t offset = entries.info.bytes.size();
  Kind kind = type->getKind();
  DwarfValue size = DwarfValue::number(DW_AT_byte_size, abi::getSize(kind));
  if (kind == Kind::Reference) {
    addTyped(DW_TAG_pointer_type, {size}, type, /*isInstance=*/true);
    return offset;
  }
  TypeKind encoding = kind == Kind::Boolean ? DW_ATE_boolean
                      : kind == Kind::Char  ? DW_ATE_UTF
                      : kind == Kind::Float || kind == Kind::Double
                          ? DW_ATE_float
                          : DW_ATE_signed;
  return entries.add(
      DW_TAG_base_type,
      {getName(type), size, DwarfValue::number(DW_AT_encoding, encoding)});
}

void DwarfTypes::finish() {
  llvm::DenseMap<Subject, uint32_t> offsets;
  while (!uses.empty()) {
    auto [place, subject] = uses.pop_back_val();
    uint32_t &offset = offsets[subject];
    if (!offset)
      offset = define(subject);
    entries.info.write(place, offset);
  }
}
