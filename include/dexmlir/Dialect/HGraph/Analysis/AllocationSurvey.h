//===- AllocationSurvey.h - Which classes the input allocates ---*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_ALLOCATIONSURVEY_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_ALLOCATIONSURVEY_H

#include "dexmlir/Classes/Class.h"
#include "llvm/ADT/DenseMap.h"

namespace dexmlir::hgraph {

/// One linear read of the input's dex code. It is good only for guesses.
class AllocationSurvey {
public:
  explicit AllocationSurvey(ClassTable &table);

  /// The places that allocate an instance of the class, or load a literal.
  unsigned count(const Class *cls) const { return counts.lookup(cls->type); }

private:
  llvm::DenseMap<const JavaType *, unsigned> counts;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_ALLOCATIONSURVEY_H
