//===- HeapLocations.h - Fields and elements, and their aliases -*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LSE_HEAPLOCATIONS_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LSE_HEAPLOCATIONS_H

#include "dexmlir/Dialect/HGraph/Analysis/SideEffects.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"

namespace dexmlir::hgraph {

/// A field of an object, a static field, or an array element.
struct HeapLocation {
  /// What a field or array op accesses; nothing if the field is unresolved.
  static std::optional<HeapLocation> of(Operation *op);

  /// Whether the two may overlap if their bases are one object.
  bool mayOverlap(const HeapLocation &other) const;
  /// The region of the heap that it is in.
  Effects getReadEffects() const {
    return field ? Effects::readingField(*field) : Effects::readingArray(kind);
  }
  /// Stands for every element of the array at once.
  HeapLocation getWholeArray() const {
    return {base, nullptr, nullptr, 0, kind, /*wholeArray=*/true};
  }
  bool operator==(const HeapLocation &) const = default;

  /// Without its checks. Null for a static field.
  Value base;
  const Field *field = nullptr;
  /// An element is at `index + offset`. The index is null if it is constant.
  Value index;
  int32_t offset = 0;
  Kind kind = Kind::Void;
  bool wholeArray = false;
};

/// How far the result of `new_instance` or `new_array` gets.
struct Escape {
  explicit Escape(Operation *allocation);

  /// A use that lets other code reach the object while the method runs;
  /// null if there is none, so that no other value can be that object.
  Operation *leak = nullptr;
  /// Its field and array reads, through any checks.
  SmallVector<Operation *, 4> loads;
  /// What would go with it: stores into it, locking, fences and null checks.
  SmallVector<Operation *, 8> dependents;
  /// A use that is none of those; null if there is none.
  Operation *otherUse = nullptr;
};

inline bool isAllocation(Value value) {
  return value &&
         isa_and_nonnull<NewInstanceOp, NewArrayOp>(value.getDefiningOp());
}

/// Whether two bases may be one object, judging by where they come from.
bool mayBeSameObject(Value lhs, Value rhs);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_LSE_HEAPLOCATIONS_H
