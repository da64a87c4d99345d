//===- SideEffects.h - What ops, blocks and loops touch ---------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_SIDEEFFECTS_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_SIDEEFFECTS_H

#include "dexmlir/Dialect/HGraph/Analysis/ControlFlow.h"
#include "mlir/Pass/AnalysisManager.h"

namespace dexmlir::hgraph {

/// The heap is divided into regions that cannot overlap: the array elements of
/// each kind, and several groups of the fields of each kind. One more region
/// stands for where objects are: what can trigger GC writes it, and what
/// depends on no GC happening reads it.
///
/// Whatever synchronizes or runs unknown code reads and writes the whole heap,
/// and so no access moves across it.
class Effects {
public:
  Effects() = default;
  static Effects of(Operation *op);
  static Effects readingArray(Kind element);
  static Effects readingField(const Field &field);

  bool readsHeap() const { return reads & kHeap; }
  bool writesHeap() const { return writes & kHeap; }
  bool writesWholeHeap() const { return (writes & kHeap) == kHeap; }
  bool canTriggerGC() const { return writes & kAddresses; }
  /// Whether `other` may change what this reads.
  bool dependsOn(Effects other) const { return reads & other.writes; }

  Effects &operator|=(Effects other) {
    reads |= other.reads;
    writes |= other.writes;
    return *this;
  }
  friend raw_ostream &operator<<(raw_ostream &stream, Effects effects);

private:
  static constexpr uint64_t kAddresses = uint64_t(1) << 63;
  static constexpr uint64_t kHeap = ~kAddresses;

  Effects(uint64_t reads, uint64_t writes) : reads(reads), writes(writes) {}

  uint64_t reads = 0, writes = 0;
};

/// The effects of whole blocks and loops.
class SideEffects {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SideEffects)

  SideEffects(Operation *method, mlir::AnalysisManager &analyses)
      : SideEffects(analyses.getAnalysis<ControlFlow>()) {}
  explicit SideEffects(const ControlFlow &flow);

  static Effects get(Block *block);
  /// With those of its inner loops.
  Effects get(const Loop &loop) const { return loops[&loop - firstLoop]; }

private:
  const Loop *firstLoop;
  SmallVector<Effects, 4> loops;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_SIDEEFFECTS_H
