//===- DebugInfo.h - DWARF methods, inlined calls and variables -*- C++ -*-===//
//
// An object is one compile unit of DWARF 4. Ranges of code count from the start
// of its section, so they need no relocations.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_OBJECT_DEBUGINFO_H
#define DEXMLIR_LIB_OBJECT_DEBUGINFO_H

#include "DwarfTypes.h"
#include "LineTable.h"
#include "Output.h"
#include "dexmlir/Target/SourceMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/MC/MCObjectFileInfo.h"

namespace dexmlir::object {

class DebugInfo {
public:
  DebugInfo(const target::Target &target, Output &output,
            llvm::MCSymbol *codeBegin);

  LineTable &getLines() { return lines; }

  /// Call it before the method's code is streamed.
  void addMethod(const PlacedMethod &placed);
  void finish(uint32_t codeSize);

private:
  struct Scope;

  SmallVector<DwarfValue> describe(const Method &method);
  std::vector<Scope> findScopes(const PlacedMethod &placed);
  void addInlinedCalls(const std::vector<Scope> &scopes);
  void addStaticFields(const PlacedMethod &placed);
  void addVariables(const PlacedMethod &placed);
  void addLocation(const PlacedMethod &placed,
                   const target::SourceMap::Snapshot &snapshot,
                   const target::SourceMap::Whereabouts &where);

  const target::Target &target;
  Output &output;
  const llvm::MCObjectFileInfo &sections;
  LineTable lines;
  DwarfEntries entries;
  DwarfTypes types{entries};
  Blob ranges, locations;
  uint32_t codeSizeOffset;
  /// The entry that the inlined copies of a method refer to.
  llvm::DenseMap<const Method *, uint32_t> origins;
  llvm::DenseSet<const Class *> classesWithStatics;
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_DEBUGINFO_H
