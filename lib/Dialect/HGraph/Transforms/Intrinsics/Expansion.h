//===- Expansion.h - Builds the ops that replace a call ---------*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_INTRINSICS_EXPANSION_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_INTRINSICS_EXPANSION_H

#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"

namespace dexmlir::hgraph {

/// An expansion that meets an error falls back on
/// the call, so that exceptions and their stack traces stay as they were.
class Expansion {
public:
  Expansion(Builder &builder, InvokeOp call)
      : builder(builder.before(call)), call(call) {}

  /// An argument; the receiver is the first.
  Value operator[](unsigned index) { return call->getOperand(index); }
  ValueRange getArguments() { return call.getArguments(); }
  const Prototype &getPrototype() { return *call.getMethod()->prototype; }
  /// The class that the call names, which is linked.
  const Class &getOwner() { return *call.getMethod()->owner->resolve(); }
  /// A field of the class that declares the method.
  const Field *getField(StringRef name) {
    return call.getMethod()->resolve()->parent->findDeclaredField(name);
  }

  /// A constant of the same type as `like`.
  Value constant(Value like, int64_t bits) {
    return builder.getConstant(getKind(like), bits);
  }
  /// The same, with the bits of a float or a double as wide as `like`.
  Value real(Value like, double value) {
    return constant(like, abi::isWide(getKind(like))
                              ? std::bit_cast<int64_t>(value)
                              : std::bit_cast<int32_t>(float(value)));
  }
  Value compute(OpKind kind, Value lhs, Value rhs) {
    return builder.compute(kind, {lhs, rhs});
  }
  Value compute(OpKind kind, Value lhs, int64_t rhs);
  /// 1 if the comparison holds, else 0.
  Value test(Condition condition, Value lhs, Value rhs) {
    return builder.select(condition, lhs, rhs, builder.getInt(1),
                          builder.getInt(0));
  }
  Value intrinsic(Intrinsic which, Kind result, ValueRange inputs);
  Value unsafeGet(Kind kind, Value base, Value offset,
                  Ordering ordering = Ordering::Plain);

  /// A block of the expansion.
  Block *createBlock();
  /// Ends the current block, and goes on in one where the comparison is false.
  void branchIf(Condition condition, Value lhs, Value rhs, Block *target);
  void fallBackIf(Condition condition, Value lhs, Value rhs);
  /// The same, where the call is sure to throw.
  void throwIf(Condition condition, Value lhs, Value rhs);
  /// Gives `result` if the comparison holds.
  void returnIf(Condition condition, Value lhs, Value rhs, Value result);
  /// Ends the current block by giving `result`, which is null for void.
  void yield(Value result);
  /// An op that gives a reference, with the call's environment and handler.
  Value mayThrow(OpKind kind, ArrayRef<Value> inputs);

  /// Ends the expansion by giving `result`.
  Changed finish(Value result);
  /// Whether an earlier expansion left this call as its fallback.
  static bool isFallback(InvokeOp call);

  Builder &builder;

private:
  void splitAroundCall();

  InvokeOp call;
  /// These are null while the expansion has no branches.
  Block *callBlock = nullptr, *merge = nullptr;
  bool fallback = false;
  bool fallbackReturns = false;
};

/// Gives the call's result, or null for void.
using Expander = Value (*)(Expansion &);

/// Null unless the method is in the table of intrinsics.
Expander findExpander(const Method &method);

/// The expanders that are more than a line long.
namespace expanders {
Value roundToInteger(Expansion &call);
Value compareAndExchange(Expansion &call);
Value checkIndex(Expansion &call);
Value stringLength(Expansion &call);
Value stringCharAt(Expansion &call);
Value stringFromBytes(Expansion &call);
Value stringFromString(Expansion &call);
Value bytesEqual(Expansion &call);
Value getReferent(Expansion &call);
Value copyArray(Expansion &call);
Value cloneArray(Expansion &call);
} // namespace expanders

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_INTRINSICS_EXPANSION_H
