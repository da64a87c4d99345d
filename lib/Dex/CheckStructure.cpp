//===- CheckStructure.cpp - Checks of a dex file's tables -----------------===//
//
// Follows every index and offset that the readers follow, so that they need no
// checks. Each step relies on those before it.
//
// Items may be shared and may even overlap, which would let a small file cost
// quadratic time here and later. So each item visited is paid from a budget.
//
//===----------------------------------------------------------------------===//

#include "Reading.h"
#include "dexmlir/Dex/CodeItem.h"
#include "dexmlir/Dex/Names.h"
#include "dexmlir/Dex/Values.h"

using namespace dexmlir;
using namespace dexmlir::dex;

namespace {
/// The limits of a class file.
constexpr size_t kMaxNameSize = 65535;
constexpr size_t kMaxParameters = 255;

class Checker {
public:
  explicit Checker(const DexFile &file)
      : file(file), budget(8 * file.getBytes().size() + (16 << 20)) {}

  Error run();

private:
  /// Each returns whether all is well, and otherwise leaves the `cause`.
  bool checkString(uint32_t index);
  bool checkType(uint32_t index);
  bool checkProto(uint32_t index);
  bool checkField(uint32_t index);
  bool checkMethod(uint32_t index);
  bool checkMethodHandle(uint32_t index);
  bool checkCallSite(uint32_t index);
  bool checkClass(uint32_t index);

  bool checkName(uint32_t stringIndex);
  bool checkTypeList(uint32_t offset);
  template <typename Id>
  bool checkMembers(ArrayRef<Member> members, uint32_t numFirst,
                    ArrayRef<Id> ids, uint32_t classIndex);
  bool checkMethodBody(const Member &method, bool isDirect);
  bool checkCode(uint32_t offset);
  bool checkStaticValues(uint32_t offset);
  bool checkArray(uint32_t offset);
  bool checkValue(ByteReader &reader, const Value &value, unsigned depth);
  bool checkAnnotations(const ClassDef &definition);
  bool checkAnnotationSet(uint32_t offset);

  bool require(bool condition, const char *otherwise) {
    if (LLVM_UNLIKELY(!condition))
      cause = otherwise;
    return condition;
  }
  bool requireWithinLimit(bool condition, const char *otherwise) {
    if (LLVM_UNLIKELY(!condition))
      verdict = "too large";
    return require(condition, otherwise);
  }
  bool spend(size_t work) {
    budget -= work;
    return require(budget >= 0, "too much data is shared or overlaps");
  }
  bool checkIndex(IndexKind kind, uint64_t index) {
    return require(index < file.getCount(kind), "an index is out of range");
  }
  bool checkExtent(uint64_t offset, uint64_t size) {
    return require(offset % 4 == 0 && offset + size <= file.getBytes().size(),
                   "an offset is misaligned or out of range");
  }
  template <typename T> bool checkList(uint32_t offset) {
    if (!offset)
      return true;
    if (!checkExtent(offset, 4))
      return false;
    size_t count = file.getList<T>(offset).size();
    return checkExtent(offset, 4 + count * sizeof(T)) && spend(count);
  }
  bool checkClassType(uint32_t typeIndex) {
    return checkIndex(IndexKind::Type, typeIndex) &&
           require(typeLetters[typeIndex] == 'L', "a type must be a class");
  }
  bool checkOrder(bool isAfterPrevious) {
    return require(isAfterPrevious, "it is repeated or out of order");
  }

  const DexFile &file;
  int64_t budget;
  const char *verdict = "corrupt dex", *cause = nullptr;
  /// The method that is being checked, for the message.
  uint32_t currentMethod = kNoIndex;
  StringRef previousString;
  /// The first character of each type's descriptor.
  std::string typeLetters;
  std::vector<bool> isCheckedName;
  ClassData data;
  SmallVector<Handler> handlers;
};
} // namespace

Error Checker::run() {
  const struct {
    const char *name;
    size_t count;
    bool (Checker::*check)(uint32_t);
  } tables[] = {
      {"string", file.getStringOffsets().size(), &Checker::checkString},
      {"type", file.getTypes().size(), &Checker::checkType},
      {"prototype", file.getProtos().size(), &Checker::checkProto},
      {"field", file.getFields().size(), &Checker::checkField},
      {"method", file.getMethods().size(), &Checker::checkMethod},
      {"method handle", file.getMethodHandles().size(),
       &Checker::checkMethodHandle},
      {"call site", file.getCallSiteOffsets().size(), &Checker::checkCallSite},
      {"class", file.getClasses().size(), &Checker::checkClass}};

  isCheckedName.resize(file.getCount(IndexKind::String));
  for (const auto &[name, count, check] : tables) {
    for (uint32_t index = 0; index < count; ++index) {
      if ((this->*check)(index))
        continue;
      std::string place = std::to_string(index);
      if (check == &Checker::checkClass)
        if (uint32_t type = file.getClasses()[index].classIndex;
            type < typeLetters.size())
          place = toUTF8(file.getDescriptor(type));
      if (currentMethod != kNoIndex)
        place +=
            ", method " +
            toUTF8(file.getString(file.getMethods()[currentMethod].nameIndex));
      return makeError(file.getName(), Twine(verdict) + ": " + name + " " +
                                           place + ": " + cause);
    }
  }
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Names and references
//===----------------------------------------------------------------------===//

/// The order of UTF-16 code units is that of the bytes, except for NUL.
static bool precedes(StringRef first, StringRef second) {
  auto [left, right] =
      std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  if (left == first.end() || right == second.end())
    return right != second.end();
  auto rank = [](uint8_t byte) { return byte == 0xc0 ? 0 : byte; };
  return rank(*left) < rank(*right);
}

bool Checker::checkString(uint32_t index) {
  ByteReader reader = file.readAt(file.getStringOffsets()[index]);
  uint32_t length = reader.readUleb();
  const uint8_t *begin = reader.getPosition();
  StringRef text(reinterpret_cast<const char *>(begin),
                 file.getBytes().end() - begin);
  size_t size = text.find('\0');
  if (!require(size != StringRef::npos && begin[-1] < 0x80,
               "it does not end within the file") ||
      !spend(size))
    return false;
  text = text.take_front(size);
  StringRef previous = std::exchange(previousString, text);
  return require(measureMUTF8(text) == length,
                 "it is not MUTF-8 of the stated length") &&
         checkOrder(!index || precedes(previous, text));
}

bool Checker::checkType(uint32_t index) {
  ArrayRef<uint32_t> types = file.getTypes();
  if (!checkIndex(IndexKind::String, types[index]))
    return false;
  StringRef descriptor = file.getString(types[index]);
  if (!require(descriptor.size() <= kMaxNameSize && isDescriptor(descriptor),
               "the descriptor is malformed"))
    return false;
  typeLetters += descriptor.front();
  return checkOrder(!index || types[index - 1] < types[index]);
}

bool Checker::checkTypeList(uint32_t offset) {
  return checkList<uint16_t>(offset) &&
         llvm::all_of(file.getTypeList(offset), [&](uint16_t type) {
           return checkIndex(IndexKind::Type, type) &&
                  require(typeLetters[type] != 'V', "a listed type is void");
         });
}

bool Checker::checkProto(uint32_t index) {
  const ProtoId &proto = file.getProtos()[index];
  if (!checkIndex(IndexKind::String, proto.shortyIndex) ||
      !checkIndex(IndexKind::Type, proto.resultIndex) ||
      !checkTypeList(proto.parametersOffset))
    return false;
  ArrayRef<uint16_t> parameters = file.getTypeList(proto.parametersOffset);
  StringRef shorty = file.getString(proto.shortyIndex);
  auto matches = [&](char letter, uint32_t type) {
    return letter == (typeLetters[type] == '[' ? 'L' : typeLetters[type]);
  };
  if (!require(parameters.size() <= kMaxParameters,
               "it has more than 255 parameters") ||
      !require(!shorty.empty() && matches(shorty.front(), proto.resultIndex) &&
                   llvm::equal(shorty.drop_front(), parameters, matches),
               "its short form does not match it"))
    return false;
  if (!index)
    return true;
  const ProtoId &previous = file.getProtos()[index - 1];
  return checkOrder(
      previous.resultIndex != proto.resultIndex
          ? previous.resultIndex < proto.resultIndex
          : std::ranges::lexicographical_compare(
                file.getTypeList(previous.parametersOffset), parameters));
}

bool Checker::checkName(uint32_t stringIndex) {
  if (!checkIndex(IndexKind::String, stringIndex))
    return false;
  if (isCheckedName[stringIndex])
    return true;
  isCheckedName[stringIndex] = true;
  StringRef name = file.getString(stringIndex);
  return require(name.size() <= kMaxNameSize && isMemberName(name),
                 "the name is malformed");
}

bool Checker::checkField(uint32_t index) {
  ArrayRef<FieldId> fields = file.getFields();
  auto getKey = [](FieldId id) {
    return std::tuple(id.classIndex, id.nameIndex, id.typeIndex);
  };
  FieldId field = fields[index];
  return checkClassType(field.classIndex) && checkName(field.nameIndex) &&
         checkIndex(IndexKind::Type, field.typeIndex) &&
         require(typeLetters[field.typeIndex] != 'V', "its type is void") &&
         checkOrder(!index || getKey(fields[index - 1]) < getKey(field));
}

bool Checker::checkMethod(uint32_t index) {
  ArrayRef<MethodId> methods = file.getMethods();
  auto getKey = [](MethodId id) {
    return std::tuple(id.classIndex, id.nameIndex, id.protoIndex);
  };
  MethodId method = methods[index];
  return checkIndex(IndexKind::Type, method.classIndex) &&
         (typeLetters[method.classIndex] == '[' ||
          checkClassType(method.classIndex)) &&
         checkName(method.nameIndex) &&
         checkIndex(IndexKind::Proto, method.protoIndex) &&
         checkOrder(!index || getKey(methods[index - 1]) < getKey(method));
}

bool Checker::checkMethodHandle(uint32_t index) {
  const MethodHandle &handle = file.getMethodHandles()[index];
  return require(handle.kind <= MethodHandleKind::InvokeInterface,
                 "its kind is unknown") &&
         checkIndex(handle.isField() ? IndexKind::Field : IndexKind::Method,
                    handle.memberIndex);
}

bool Checker::checkCallSite(uint32_t index) {
  uint32_t offset = file.getCallSiteOffsets()[index];
  if (!checkArray(offset))
    return false;
  SmallVector<Value> values = readValues(file, offset);
  return require(values.size() >= 3 &&
                     values[0].tag == ValueTag::MethodHandle &&
                     values[1].tag == ValueTag::String &&
                     values[2].tag == ValueTag::MethodType,
                 "it lacks a bootstrap method, a name or a type");
}

//===----------------------------------------------------------------------===//
// Classes
//===----------------------------------------------------------------------===//

bool Checker::checkClass(uint32_t index) {
  const ClassDef &definition = file.getClasses()[index];
  uint32_t type = definition.classIndex;
  if (!checkClassType(type))
    return false;
  bool isObject = file.getDescriptor(type) == "Ljava/lang/Object;";
  if (!require(isObject == (definition.superclassIndex == kNoIndex) &&
                   !(isObject && definition.interfacesOffset),
               "Object, and no other class, must lack supertypes") ||
      !(isObject || checkClassType(definition.superclassIndex)) ||
      !checkTypeList(definition.interfacesOffset) ||
      !llvm::all_of(file.getTypeList(definition.interfacesOffset),
                    [&](uint16_t listed) { return checkClassType(listed); }) ||
      !(definition.sourceFileIndex == kNoIndex ||
        checkIndex(IndexKind::String, definition.sourceFileIndex)) ||
      !require(file.readClassData(definition, data),
               "the list of members is malformed") ||
      !checkMembers(data.fields, data.numStaticFields, file.getFields(),
                    type) ||
      !checkMembers(data.methods, data.numDirectMethods, file.getMethods(),
                    type))
    return false;

  for (auto [position, field] : llvm::enumerate(data.fields))
    if (!require(bool(field.accessFlags & abi::AccStatic) ==
                     (position < data.numStaticFields),
                 "a field is in the wrong list for its flags"))
      return false;
  if (!require(!(definition.accessFlags & abi::AccInterface) ||
                   data.fields.size() == data.numStaticFields,
               "an interface has an instance field"))
    return false;
  for (auto [position, method] : llvm::enumerate(data.methods)) {
    currentMethod = method.index;
    if (!checkMethodBody(method, position < data.numDirectMethods))
      return false;
  }
  currentMethod = kNoIndex;
  return checkStaticValues(definition.staticValuesOffset) &&
         checkAnnotations(definition);
}

/// `members` are two sorted lists, which must have nothing in common.
template <typename Id>
bool Checker::checkMembers(ArrayRef<Member> members, uint32_t numFirst,
                           ArrayRef<Id> ids, uint32_t classIndex) {
  if (!spend(members.size()))
    return false;
  ArrayRef<Member> first = members.take_front(numFirst),
                   second = members.drop_front(numFirst);
  for (int64_t previous = -1; !first.empty() || !second.empty();) {
    bool isFirstNext =
        second.empty() || (!first.empty() && first[0].index < second[0].index);
    uint32_t index = (isFirstNext ? first : second).consume_front().index;
    if (!require(index < ids.size() && ids[index].classIndex == classIndex,
                 "a member is not of this class") ||
        !require(previous < index, "a member is repeated or out of order"))
      return false;
    previous = index;
  }
  return true;
}

bool Checker::checkMethodBody(const Member &method, bool isDirect) {
  uint32_t flags = method.accessFlags;
  const MethodId &id = file.getMethods()[method.index];
  StringRef name = file.getString(id.nameIndex);
  bool needsCode = !(flags & (abi::AccNative | abi::AccAbstract));
  if (name.starts_with('<')) {
    StringRef shorty =
        file.getString(file.getProtos()[id.protoIndex].shortyIndex);
    if (!require(flags & abi::AccStatic
                     ? name == "<clinit>" && shorty == "V"
                     : name == "<init>" && shorty.starts_with('V'),
                 "its type or flags do not suit an initializer"))
      return false;
  }
  return require(isDirect == (flags & (abi::AccStatic | abi::AccPrivate) ||
                              name.starts_with('<')),
                 "it is in the wrong list for its flags") &&
         require(needsCode == (method.codeOffset != 0),
                 needsCode ? "it has no code"
                           : "it is abstract or native, but has code") &&
         (!needsCode || checkCode(method.codeOffset));
}

bool Checker::checkCode(uint32_t offset) {
  if (!checkExtent(offset, sizeof(CodeHeader)))
    return false;
  const CodeHeader &header = *file.at<CodeHeader>(offset);
  uint64_t size = sizeof(CodeHeader) + 2 * uint64_t(header.numUnits);
  if (header.numTries)
    size = llvm::alignTo(size, 4) + header.numTries * sizeof(TryItem);
  if (!require(header.numUnits, "it has no instructions") ||
      !checkExtent(offset, size) || !spend(header.numUnits) ||
      !require(header.numIns <= header.numRegisters,
               "it has more arguments than registers"))
    return false;

  CodeItem code(file, offset);
  uint64_t previousEnd = 0;
  for (const TryItem &item : code.tries) {
    uint64_t end = uint64_t(item.startPc) + item.numUnits;
    if (!require(item.startPc >= previousEnd && end <= code.numUnits,
                 "a try overlaps another or leaves the code") ||
        !require(code.readHandlers(item, handlers),
                 "a list of handlers is malformed") ||
        !spend(handlers.size()))
      return false;
    previousEnd = end;
    for (Handler handler : handlers)
      if (!require(handler.pc < code.numUnits, "a handler is outside the code"))
        return false;
  }
  const char *excess = checkCodeSize(code);
  return requireWithinLimit(!excess, excess);
}

//===----------------------------------------------------------------------===//
// Values and annotations
//===----------------------------------------------------------------------===//

bool Checker::checkStaticValues(uint32_t offset) {
  if (!offset)
    return true;
  if (!checkArray(offset))
    return false;
  SmallVector<Value> values = readValues(file, offset);
  if (!require(values.size() <= data.numStaticFields,
               "it has more static values than static fields"))
    return false;
  for (auto [value, field] : llvm::zip_first(values, data.fields)) {
    uint16_t type = file.getFields()[field.index].typeIndex;
    if (!require(canInitialize(value.tag, file.getDescriptor(type)),
                 "a static value does not suit its field"))
      return false;
  }
  return true;
}

bool Checker::checkArray(uint32_t offset) {
  ByteReader reader = file.readAt(offset);
  return checkValue(reader, readArrayHead(reader), 0);
}

bool Checker::checkValue(ByteReader &reader, const Value &value,
                         unsigned depth) {
  IndexKind kind = getIndexKind(value.tag);
  if (!require(!reader.hasFailed(), "a value is malformed") ||
      !requireWithinLimit(depth <= kMaxValueDepth,
                          "values are nested over 64 deep") ||
      !spend(1) || (kind != IndexKind::None && !checkIndex(kind, value.bits)))
    return false;
  for (uint32_t left = value.count; left; --left)
    if ((value.tag == ValueTag::Annotation &&
         !checkIndex(IndexKind::String, reader.readUleb())) ||
        !checkValue(reader, readValue(reader), depth + 1))
      return false;
  return true;
}

bool Checker::checkAnnotationSet(uint32_t offset) {
  return checkList<uint32_t>(offset) &&
         llvm::all_of(file.getList<uint32_t>(offset), [&](uint32_t item) {
           ByteReader reader = file.readAt(item);
           return require(Visibility(reader.readByte()) <= Visibility::System,
                          "an annotation's visibility is unknown") &&
                  checkValue(reader, readAnnotationHead(reader), 0);
         });
}

bool Checker::checkAnnotations(const ClassDef &definition) {
  uint32_t offset = definition.annotationsOffset;
  if (!offset)
    return true;
  if (!checkExtent(offset, sizeof(AnnotationsHeader)))
    return false;
  const auto &header = *file.at<AnnotationsHeader>(offset);
  uint64_t count =
      uint64_t(header.numFields) + header.numMethods + header.numParameterLists;
  if (!checkExtent(offset,
                   sizeof(header) + count * sizeof(MemberAnnotations)) ||
      !spend(count) || !checkAnnotationSet(header.classSetOffset))
    return false;

  AnnotationDirectory directory(file, definition);
  for (ArrayRef<MemberAnnotations> list :
       {directory.fields, directory.methods, directory.parameters})
    if (!require(
            std::ranges::is_sorted(list, {}, &MemberAnnotations::memberIndex),
            "the annotated members are out of order"))
      return false;
  for (ArrayRef<MemberAnnotations> list : {directory.fields, directory.methods})
    for (MemberAnnotations member : list)
      if (!checkAnnotationSet(member.offset))
        return false;
  return llvm::all_of(directory.parameters, [&](MemberAnnotations method) {
    return checkList<uint32_t>(method.offset) &&
           llvm::all_of(file.getList<uint32_t>(method.offset),
                        [&](uint32_t set) { return checkAnnotationSet(set); });
  });
}

Error dex::checkStructure(const DexFile &file) { return Checker(file).run(); }
