//===- DwarfTypes.h - Java's types, as a debugger of C sees them *- C++ -*-===//
//
// A reference is a pointer of four bytes to a structure. That of an array has
// the members `length` and `data`.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_OBJECT_DWARFTYPES_H
#define DEXMLIR_LIB_OBJECT_DWARFTYPES_H

#include "DwarfEntries.h"
#include "dexmlir/Classes/Class.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/PointerIntPair.h"

namespace dexmlir::object {

class DwarfTypes {
public:
  explicit DwarfTypes(DwarfEntries &entries) : entries(entries) {}

  /// Adds an entry with these values and the DW_AT_type of a variable of
  /// `type`. With `isInstance`, it is that of what the variable points to.
  void addTyped(llvm::dwarf::Tag tag, SmallVector<DwarfValue, 4> values,
                const JavaType *type, bool isInstance = false,
                bool isOpen = false);

  /// Defines the types that were named, and all that they name in turn.
  void finish();

private:
  using Subject = llvm::PointerIntPair<const JavaType *, 1, bool>;

  uint32_t define(Subject subject);
  uint32_t defineArray(const JavaType *type);
  uint32_t defineClass(const JavaType *type);

  DwarfEntries &entries;
  /// Where each reference to a type lies in the entries.
  SmallVector<std::pair<uint32_t, Subject>, 0> uses;
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_DWARFTYPES_H
