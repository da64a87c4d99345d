//===- Properties.h - What ops hold besides operands ------------*- C++ -*-===//

#ifndef DEXMLIR_DIALECT_HGRAPH_IR_PROPERTIES_H
#define DEXMLIR_DIALECT_HGRAPH_IR_PROPERTIES_H

#include "dexmlir/Classes/Class.h"
#include "dexmlir/Dialect/HGraph/IR/Allocation.h"

namespace dexmlir::hgraph {

/// One for each op that may be in a method, so that passes can switch on it.
// clang-format off
enum class OpKind : uint8_t {
  Local, LocalLoad, LocalStore, Env, SuspendCheck, ParallelMove,
  Constant, LoadClass, LoadString,
  Add, Sub, Mul, Div, Rem, And, Or, Xor, Min, Max, Shl, Shr, UShr, Ror,
  Neg, Not, Abs, Compare, Convert, Bitcast, Select, Intrinsic,
  NullCheck, BoundsCheck, DivZeroCheck, ClinitCheck, CheckCast, StoreCheck,
  InstanceOf, NewInstance, NewArray, ClassOf,
  ArrayLength, ArrayGet, ArraySet, FillArray, FieldGet, FieldSet,
  UnsafeGet, UnsafeSet, CompareAndSet, GetAndAdd, GetAndSet,
  Fence, ConstructorFence, KeepAlive, MonitorEnter, MonitorExit,
  VectorGet, VectorSet, VectorSplat, VectorCompute, VectorConvert,
  VectorReduce, VectorEnd, Count,
  Invoke, Resolve, InvokeResolved, Throw, Fail, Caught,
  Goto, If, Switch, Try, Return, Unreachable,
};
// clang-format on
inline constexpr unsigned kNumOpKinds = unsigned(OpKind::Unreachable) + 1;

enum OpFlag : uint8_t {
  /// Its result depends on its operands alone. It may still rely on a check
  /// above it, as a division or an array's length does.
  NoEffect = 1,
  Commutes = 2,
  /// Its last operand is an environment.
  HasEnv = 4,
  CanThrow = 8,
  /// A check whose result is its first operand.
  Forwards = 16,
  EndsBlock = 32,
};

/// The first property of every op in a method. It is at a fixed offset, and so
/// faster to reach than an interface or a side table.
struct OpHeader {
  OpHeader(OpKind kind, unsigned flags) : kind(kind), flags(flags) {}
  bool operator==(const OpHeader &other) const {
    return allocation == other.allocation;
  }

  OpKind kind;
  uint8_t flags;
  /// The running pass's, usually an index into its own tables. It is not part
  /// of the IR, and holds anything when a pass starts.
  uint32_t scratch = 0;
  Allocation allocation;
};

enum class Stage : uint8_t { Locals, SSA, Lowered, Allocated };

/// See `hgraph.if`.
enum class Condition : uint8_t { EQ, NE, LT, LE, GT, GE, ULT, ULE, UGT, UGE };
/// The condition that holds exactly when this one does not.
Condition negate(Condition condition, bool isFloat);
/// The same condition with the operands exchanged.
Condition swapOperands(Condition condition);

enum class InvokeKind : uint8_t { Static, Direct, Virtual, Interface };
enum class Ordering : uint8_t { Plain, Acquire, Release, Volatile };
/// Defined in Intrinsics.h.
enum class Intrinsic : uint8_t;
/// An intrinsic that writes arrays also reads them.
enum class IntrinsicEffect : uint8_t { None, ReadsArrays, WritesArrays };
IntrinsicEffect getEffect(Intrinsic intrinsic);

/// See `hgraph.vector_compute`.
// clang-format off
enum class LaneOperator : uint8_t {
  Add, Sub, Mul, Div, And, Or, Xor, Min, Max, Shl, Shr, UShr, Equal, Greater,
};
// clang-format on
/// Whether every target with vectors can apply it to lanes of this kind.
bool appliesTo(LaneOperator op, Kind lane);

using TypeName = const JavaType *;
using FieldName = const FieldRef *;
using MethodName = const MethodRef *;

/// Exactly one of the three is set.
struct Symbol {
  TypeName type = nullptr;
  FieldName field = nullptr;
  MethodName method = nullptr;
  bool operator==(const Symbol &) const = default;
};

/// The classes that a call expects its receiver to have, the likeliest first.
struct LikelyReceivers {
  static constexpr unsigned kCapacity = 4;
  unsigned size() const { return llvm::find(types, nullptr) - types.begin(); }
  bool operator==(const LikelyReceivers &) const = default;

  std::array<TypeName, kCapacity> types = {};
  /// Of all the calls. What is left of 100 goes to other classes.
  std::array<uint8_t, kCapacity> percents = {};
};

/// Data that a dex file or the class table owns.
struct Bytes {
  ArrayRef<uint8_t> bytes;
  bool operator==(const Bytes &) const = default;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_IR_PROPERTIES_H
