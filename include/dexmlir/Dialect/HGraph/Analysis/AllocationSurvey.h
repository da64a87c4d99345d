//===- AllocationSurvey.h - Which classes the input allocates ---*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_ALLOCATIONSURVEY_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_ALLOCATIONSURVEY_H

#include "dexmlir/Classes/Class.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"

namespace dexmlir::hgraph {

/// One linear read of the input's dex code. It is good only for guesses.
class AllocationSurvey {
public:
  explicit AllocationSurvey(ClassTable &table);

  /// The places that allocate an instance of the class, or load a literal.
  unsigned count(const Class *cls) const { return counts.lookup(cls->type); }
  /// The allocated classes that are subtypes of `base`, or `base` itself.
  ArrayRef<const Class *> getSubtypes(const Class *base) const;

private:
  llvm::MapVector<const JavaType *, unsigned> counts;
  llvm::DenseMap<const Class *, SmallVector<const Class *, 1>> subtypes;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_ALLOCATIONSURVEY_H
