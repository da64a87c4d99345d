//===- Format.h - The fixed-size records of a dex file ----------*- C++ -*-===//
//
// They are read in place. Offsets count from the start of the container, which
// before version 041 is the file.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DEX_FORMAT_H
#define DEXMLIR_DEX_FORMAT_H

#include <bit>
#include <cstdint>

namespace dexmlir::dex {

static_assert(std::endian::native == std::endian::little);

inline constexpr uint32_t kNoIndex = 0xffffffff;
inline constexpr unsigned kOldestVersion = 35;
/// The newest version, and the first in which one file holds several dex.
inline constexpr unsigned kContainerVersion = 41;

struct Section {
  uint32_t size;
  uint32_t offset;
};

struct Header {
  char magic[8];
  uint32_t checksum;
  uint8_t signature[20];
  uint32_t fileSize;
  uint32_t headerSize;
  uint32_t endianTag;
  Section link;
  uint32_t mapOffset;
  Section strings, types, protos, fields, methods, classes, data;
};

/// Follows the Header from version 041.
struct ContainerHeader {
  uint32_t containerSize;
  uint32_t headerOffset;
};

/// The map is needed only for the sections that the header does not list.
struct MapItem {
  enum : uint16_t { CallSites = 7, MethodHandles = 8 };
  uint16_t type;
  uint16_t unused;
  Section section;
};

struct ProtoId {
  uint32_t shortyIndex;
  uint32_t resultIndex;
  uint32_t parametersOffset;
};

struct FieldId {
  uint16_t classIndex;
  uint16_t typeIndex;
  uint32_t nameIndex;
};

struct MethodId {
  uint16_t classIndex;
  uint16_t protoIndex;
  uint32_t nameIndex;
};

struct ClassDef {
  uint32_t classIndex;
  uint32_t accessFlags;
  uint32_t superclassIndex;
  uint32_t interfacesOffset;
  uint32_t sourceFileIndex;
  uint32_t annotationsOffset;
  uint32_t classDataOffset;
  uint32_t staticValuesOffset;
};

enum class MethodHandleKind : uint16_t {
  StaticPut,
  StaticGet,
  InstancePut,
  InstanceGet,
  InvokeStatic,
  InvokeInstance,
  InvokeConstructor,
  InvokeDirect,
  InvokeInterface,
};

struct MethodHandle {
  MethodHandleKind kind;
  uint16_t unused1;
  /// A field's index or a method's.
  uint16_t memberIndex;
  uint16_t unused2;

  bool isField() const { return kind <= MethodHandleKind::InstanceGet; }
};

struct CodeHeader {
  uint16_t numRegisters;
  uint16_t numIns;
  uint16_t numOuts;
  uint16_t numTries;
  uint32_t debugInfoOffset;
  uint32_t numUnits;
};

struct TryItem {
  uint32_t startPc;
  uint16_t numUnits;
  /// Two tries with the same offset have the same handlers.
  uint16_t handlersOffset;

  uint32_t getEndPc() const { return startPc + numUnits; }
};

/// Followed by its MemberAnnotations: the fields', the methods' and then those
/// of the methods' parameters.
struct AnnotationsHeader {
  uint32_t classSetOffset;
  uint32_t numFields;
  uint32_t numMethods;
  uint32_t numParameterLists;
};

struct MemberAnnotations {
  uint32_t memberIndex;
  uint32_t offset;
};

} // namespace dexmlir::dex

#endif // DEXMLIR_DEX_FORMAT_H
