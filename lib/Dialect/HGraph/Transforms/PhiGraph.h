//===- PhiGraph.h - The phis of a method under construction -----*- C++ -*-===//
//
// Most of the phis that SSA construction or load elimination considers turn out
// dead or redundant. They are plain records here, and only the survivors become
// block arguments.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_PHIGRAPH_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_PHIGRAPH_H

#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"

#include <bit>

namespace dexmlir::hgraph {

/// A set of the kinds from Int to Reference.
class KindSet {
public:
  constexpr KindSet() = default;
  constexpr KindSet(std::initializer_list<Kind> kinds) {
    for (Kind kind : kinds)
      insert(kind);
  }

  bool empty() const { return !bits; }
  bool contains(Kind kind) const { return bits & getBit(kind); }
  bool isWide() const { return contains(Kind::Long) || contains(Kind::Double); }
  /// An integer kind if there is one, and a reference last.
  Kind front() const {
    return Kind(unsigned(Kind::Int) + std::countr_zero(bits));
  }
  /// How many of the set come before this one.
  unsigned rank(Kind kind) const {
    return std::popcount(uint8_t(bits & (getBit(kind) - 1)));
  }
  template <typename Fn> void forEach(Fn visit) const {
    for (KindSet rest = *this; !rest.empty(); rest.bits &= rest.bits - 1)
      visit(rest.front());
  }

  constexpr void insert(Kind kind) { bits |= getBit(kind); }
  void operator&=(KindSet other) { bits &= other.bits; }
  bool operator==(const KindSet &) const = default;

private:
  static constexpr uint8_t getBit(Kind kind) {
    return 1 << (unsigned(kind) - unsigned(Kind::Int));
  }
  uint8_t bits = 0;
};

/// What a dex register may hold: an index into the PhiGraph.
using DefId = uint32_t;
inline constexpr DefId kUndefined = 0;

/// A stored value or a phi.
struct Def {
  /// Null for a phi.
  Value value;
  /// The types that it can have. None if a merge joins incompatible ones.
  KindSet kinds;
  bool isConstant = false;
  /// The types of a phi's live equivalents. None if it is dead.
  KindSet equivalents = {};
  /// Itself, unless it is a redundant phi.
  DefId replacement = kUndefined;

  uint32_t block = 0;
  int32_t dexRegister = 0;
  uint32_t firstInput = 0, numInputs = 0;
  /// The block argument of the first equivalent; the others follow.
  uint32_t firstArgument = 0;
};

class PhiGraph {
public:
  /// Starts on a method. Both arguments must outlive the work on it.
  void reset(Builder &builder, const ControlFlow &flow);

  Def &operator[](DefId id) { return defs[id]; }
  /// In the order of their blocks.
  ArrayRef<DefId> getPhis() const { return phis; }
  /// One for each edge into the phi's block.
  MutableArrayRef<DefId> getInputs(const Def &phi) {
    return {inputs.data() + phi.firstInput, phi.numInputs};
  }

  DefId addValue(Value value);
  /// A phi whose inputs are all undefined so far.
  DefId addPhi(unsigned block, int32_t dexRegister, unsigned numInputs,
               KindSet kinds);

  /// Narrows each phi's kinds to those that all its inputs can have.
  void propagateKinds();
  /// Makes live the equivalent of this kind, and all that it merges. Returns
  /// false if `id` cannot have the kind.
  bool require(DefId id, Kind kind);
  /// Sets the replacement of each phi that merges just one value, however many
  /// other phis lie between.
  void findRedundantPhis();

  /// Makes block arguments of the live phis that are not redundant.
  Changed createPhis();
  /// The equivalent that require() asked for. A phi has none before
  /// createPhis().
  Value getValue(DefId id, Kind kind);

  void print(raw_ostream &stream);

private:
  bool areSame(DefId lhs, DefId rhs) const;
  /// The phis are those of one block.
  Changed passInputs(ArrayRef<DefId> group);

  Builder *builder = nullptr;
  const ControlFlow *flow = nullptr;
  std::vector<Def> defs;
  std::vector<DefId> phis, inputs, worklist;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_PHIGRAPH_H
