//===- ReferenceTypes.h - The class and nullness of references --*- C++ -*-===//
//
// Reference type propagation, on demand: a question about an op's result looks
// at that op, and one about a phi solves just the phis that feed it. The
// answers hold wherever the value is available. DominatingFacts adds what holds
// only below a test.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_REFERENCETYPES_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_REFERENCETYPES_H

#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "llvm/ADT/DenseMap.h"

namespace dexmlir::hgraph {

/// What is proved of a reference. The default proves nothing. A value that is
/// both `isNull` and `nonNull` is never computed.
struct ReferenceType {
  /// Unless it is null, it is an instance of this linked class or interface.
  const Class *bound = nullptr;
  /// And not of a subclass.
  bool exact = false;
  bool nonNull = false;
  bool isNull = false;

  static ReferenceType instanceOf(const Class *bound) {
    return {bound, bound && bound->isExact()};
  }
  static ReferenceType exactly(const Class *bound) {
    return {bound, bound != nullptr, /*nonNull=*/true};
  }
  /// Of a parameter, field or result. The bytecode verifier lets any reference
  /// pass for an interface, so a declared one proves nothing.
  static ReferenceType declaredAs(const JavaType *type);

  /// Whether a cast to `target` succeeds.
  bool fits(const Class *target) const {
    return isNull || target->isObject() ||
           (bound && bound->isSubtypeOf(target));
  }
  /// Whether it cannot be an instance of `target`.
  bool excludes(const Class *target) const;
  /// Whether two such references cannot be one object. Both may be null.
  bool isDisjointFrom(const ReferenceType &other) const;
  /// Its class, if that is exact or the whole program has no subclass of it.
  const Class *getExactClass() const;

  /// What holds of a value that has either type.
  ReferenceType join(const ReferenceType &other) const;
  /// What holds of a value that has both.
  ReferenceType meet(const ReferenceType &other) const;

  bool operator==(const ReferenceType &) const = default;
};

/// Costs nothing to construct, and stays right while a pass edits the method,
/// until the pass erases a phi.
class ReferenceTypes {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReferenceTypes)

  /// `method` is an hgraph.method in SSA form.
  explicit ReferenceTypes(Operation *method) : method(method) {}

  ReferenceType get(Value reference) { return evaluate(reference, 0); }

private:
  ReferenceType evaluate(Value reference, unsigned depth);
  ReferenceType evaluateParameter(unsigned index);
  ReferenceType evaluatePhi(BlockArgument phi);
  bool updateUnsolvedPhis();

  MethodOp method;
  llvm::SmallDenseMap<Value, ReferenceType, 4> phis;
  SmallVector<BlockArgument, 8> unsolved;
};

raw_ostream &operator<<(raw_ostream &stream, const ReferenceType &type);

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_REFERENCETYPES_H
