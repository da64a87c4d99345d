//===- Callee.h - Method bodies that are ready to be inlined ----*- C++ -*-===//

#ifndef DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_INLINE_CALLEE_H
#define DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_INLINE_CALLEE_H

#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"
#include "dexmlir/Dialect/HGraph/Analysis/ReferenceTypes.h"
#include "dexmlir/Dialect/HGraph/Transforms/CalleeSource.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "mlir/Pass/PassManager.h"

#include <deque>

namespace dexmlir::hgraph {

/// How often a block runs; zero on the way to a throw, or after one.
inline float getHeat(const BlockFrequency &frequency, unsigned block) {
  return frequency.isCold(block) || frequency.onlyThrows(block)
             ? 0
             : frequency.get(block);
}

/// What the callee would gain by knowing more of an argument.
struct ParameterUses {
  /// It is tested, or is an operand that is cheaper as a constant.
  bool foldsIfConstant = false;
  /// It is the receiver of a dispatched call, or its type is tested.
  bool sharpensIfExact = false;
  /// Its fields are used, and it is not stored or widely passed on.
  bool staysLocal = false;
};

/// An optimized body, with its values and blocks numbered so that a copy needs
/// no hash map. An op's scratch is the number of its result.
struct Callee {
  struct BlockInfo {
    Block *block;
    unsigned firstPhi;
    /// Where its ops' part of `references` starts.
    unsigned firstReference;
    float heat;
  };

  const Method *method = nullptr;
  /// This and the next two are there only after CalleeCache::loadBody().
  mlir::OwningOpRef<MethodOp> body;
  /// In reverse post order.
  SmallVector<BlockInfo, 0> blocks;
  /// For each op, the numbers of its operands and then of its successors.
  SmallVector<unsigned, 0> references;
  unsigned numValues = 0;
  /// Of all blocks, and of those that are not cold; in about dex code units.
  unsigned size = 0, hotSize = 0;
  /// How many calls it makes, if its loops run once.
  float calls = 0;
  SmallVector<ParameterUses, 4> parameters;
  bool returns = false, returnsNewObject = false, hasLoop = false,
       isIrreducible = false;
  /// Whether the body was wanted since the cache last thought of dropping it.
  bool isInUse = false;
};

inline constexpr unsigned kCallSize = 4;
/// About the dex code units that the op stands for.
unsigned getSize(Operation *op);

/// One thread's callees. Nothing is inlined into them, so a body depends on its
/// method alone, and not on which thread compiled what before. It keeps every
/// description, but only the bodies that were wanted lately.
class CalleeCache {
public:
  CalleeCache(MLIRContext *context, const CalleeSource &source,
              bool fusesConcatenation);
  /// The one that all inliners on this thread share, while any holds it.
  static std::shared_ptr<CalleeCache> getShared(MLIRContext *context,
                                                const CalleeSource &source,
                                                bool fusesConcatenation);

  /// Null if the source's copy does not fit the method.
  const Callee *get(const Method *method);
  /// The body stays until the next call of either function.
  void loadBody(const Callee &callee);

private:
  bool fill(Callee &callee);
  void dropOldBodies();

  const CalleeSource &source;
  bool fusesConcatenation;
  CalleeSource::Loader load;
  mlir::PassManager optimizer;
  llvm::DenseMap<const Method *, std::unique_ptr<Callee>> callees;
  /// Those that have a body, the oldest first, and their number of values.
  std::deque<Callee *> loaded;
  size_t loadedSize = 0;
};

/// Replaces calls by copies of their callees. It follows only the branches that
/// the arguments leave possible.
class Cloner {
public:
  struct NewCall {
    InvokeOp call;
    /// Within the callee.
    float heat;
  };

  Cloner(Builder &builder, ReferenceTypes &types)
      : builder(builder), types(types) {}

  Changed inlineCall(InvokeOp call, const Callee &callee);

  // Of the latest copy.
  ArrayRef<NewCall> getNewCalls() const { return newCalls; }
  unsigned getCopiedSize() const { return copiedSize; }

private:
  Block *getCopy(unsigned index);
  void moveTo(Block *block);
  void copyBlock(const Callee::BlockInfo &info);
  Value copyOp(Operation *original, float heat);
  void copyTerminator(Operation *original, ArrayRef<unsigned> successors);
  std::optional<unsigned> findTakenEdge(Operation *original);
  void joinReturns();

  Builder &builder;
  ReferenceTypes &types;
  InvokeOp call;
  const Callee *callee = nullptr;
  /// New blocks go before this one, or last if it is null.
  Block *nextBlock = nullptr;
  Changed changed = Changed::Nothing;
  unsigned copiedSize = 0;

  SmallVector<Value, 32> values;
  SmallVector<Block *, 8> blocks;
  /// Of the op being copied.
  SmallVector<Value, 8> operands;
  SmallVector<std::pair<Block *, Value>, 4> returns;
  SmallVector<NewCall, 4> newCalls;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_LIB_DIALECT_HGRAPH_TRANSFORMS_INLINE_CALLEE_H
