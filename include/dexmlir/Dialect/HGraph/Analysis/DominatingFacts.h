//===- DominatingFacts.h - What tests and checks have proved ----*- C++ -*-===//
//
// A branch or a check proves something in all the code that it dominates. A
// pass either learns these facts as it walks the blocks in order, and asks
// about the point that it has reached; or learns them all, and asks about the
// end of any block.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_DOMINATINGFACTS_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_DOMINATINGFACTS_H

#include "dexmlir/Dialect/HGraph/Analysis/Comparison.h"
#include "dexmlir/Dialect/HGraph/Analysis/ControlFlow.h"
#include "dexmlir/Dialect/HGraph/Analysis/ReferenceTypes.h"

namespace dexmlir::hgraph {

/// Blocks are given by their index. Facts are kept by the address of a value,
/// so a pass must not free an op or phi that has been learned from or about.
class DominatingFacts {
public:
  /// Forgets everything, but keeps the storage.
  void reset(MethodOp method, const ControlFlow &flow);
  /// Learns from the branch that leads to the block, if only one does.
  void learnOnEntry(unsigned block);
  /// Learns what holds once the op has completed.
  void learnFrom(Operation *op, unsigned block) {
    if (hasFlag(op, CanThrow))
      learnFromCheck(op, block);
  }
  void learnAll();

  ReferenceType getType(Value reference, unsigned block) {
    return getType(reference, block, /*depth=*/0);
  }
  /// Whether it is an instance of `target` unless it is null.
  std::optional<bool> isInstance(Value reference, const Class *target,
                                 unsigned block);
  Bounds getBounds(Value integer, unsigned block) const;
  /// The constant that a test has found the integer equal to, or null.
  Value findEqualConstant(Value integer, unsigned block) const;
  std::optional<bool> decide(const Comparison &comparison, unsigned block);
  /// Whether the check would do nothing, given earlier ones and the methods
  /// that are running.
  bool isNeedless(ClinitCheckOp check, unsigned block);
  /// The result of a dominating check of the same kind and operands, or null.
  Value findSameCheck(Operation *check, unsigned block) const;

private:
  /// About a value, or in the case of `Initialized` a class.
  struct Fact {
    enum Kind : uint8_t { Compares, HasType, IsNoInstance, Initialized } kind;
    /// How the value compares with `other`.
    Outcomes outcomes = 0;
    unsigned block = 0;
    /// One more than the index of the subject's previous fact, or zero.
    unsigned previous = 0;
    /// For `HasType`, the result of the check that proved it, if any.
    Value other = {};
    ReferenceType type = {};
  };

  void add(const void *subject, unsigned block, Fact fact);
  void addType(Value reference, unsigned block, ReferenceType type,
               Value check = {});
  void addComparison(const Comparison &comparison, unsigned block);
  void learnFromTest(Comparison comparison, unsigned block);
  void learnFromCheck(Operation *op, unsigned block);
  template <typename Visitor>
  void forEachFact(const void *subject, unsigned block, Visitor visit) const;
  ReferenceType getType(Value reference, unsigned block, unsigned depth);
  ReferenceType getTypeOfInputs(BlockArgument phi, unsigned depth);

  MethodOp method;
  const ControlFlow *flow = nullptr;
  std::optional<ReferenceTypes> types;
  SmallVector<Fact, 0> facts;
  /// One more than the index of each subject's latest fact.
  llvm::DenseMap<const void *, unsigned> latest;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_DOMINATINGFACTS_H
