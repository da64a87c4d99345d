//===- FuseConcatenation.cpp - Strings without a StringBuilder ------------===//
//
// D8 turns Java's string concatenation into calls of a StringBuilder, whose
// array grows and is then copied. HotSpot instead measures the parts, and
// writes them into the string's own array. This pass calls the same helpers.
//
//                                        size = mix(mix(0, "k"), n)
//   new StringBuilder("k")               bytes = newArray(size)
//       .append(n).toString()     =>     prepend(prepend(size, bytes, n), ...)
//                                        newString(bytes, ...)
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/Analysis/BlockFrequency.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"

#include <cmath>

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_FUSECONCATENATIONPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numFused("fuse-concatenation", "builders removed");

/// How often it must run, as the inliner reckons.
static constexpr float kLeastHeat = 1.5;

static constexpr StringRef kBuilder = "Ljava/lang/StringBuilder;",
                           kHelper = "Ljava/lang/StringConcatHelper;",
                           kString = "Ljava/lang/String;";

namespace {

/// One StringBuilder, from its allocation to its toString().
class Concatenation {
public:
  Concatenation(MethodOp method, NewInstanceOp allocation)
      : builder(method), table(method.getClassTable()), allocation(allocation) {
  }

  bool match();
  void fuse();

private:
  struct Part {
    Value value;
    /// The descriptor of its type.
    StringRef type;
  };

  bool matchCall(InvokeOp call);
  /// Each takes the environment and the handler of toString().
  Value guard(Value result);
  Value call(StringRef owner, const Twine &signature,
             ArrayRef<Value> arguments);

  Builder builder;
  ClassTable &table;
  NewInstanceOp allocation;
  /// The values that are the builder, and the ops that use them, in order.
  llvm::SmallSetVector<Value, 8> names;
  llvm::SmallSetVector<Operation *, 16> users;
  SmallVector<Part> parts;
  InvokeOp finish;
};

} // namespace

bool Concatenation::matchCall(InvokeOp call) {
  const MethodRef *callee = call.getMethod();
  ArrayRef<const JavaType *> parameters = callee->prototype->parameters;
  if (callee->owner->getDescriptor() != kBuilder || parameters.size() > 1)
    return false;
  if (callee->name == "toString") {
    finish = call;
    return true;
  }
  bool isConstructor = callee->name == "<init>";
  if (parameters.empty() || (!isConstructor && callee->name != "append"))
    return isConstructor;

  // An object's toString() would see other frames, and a null would not throw.
  Part part{call->getOperand(1), parameters.front()->getDescriptor()};
  if (isConstructor
          ? part.type != kString || !part.value.getDefiningOp<LoadStringOp>()
          : part.type != kString && isReference(part.value))
    return false;
  parts.push_back(part);
  if (!isConstructor)
    names.insert(call.getResult());
  return true;
}

/// The op that must come next, unless this one throws.
static Operation *getNext(Operation *op) {
  Operation *next = op->getNextNode();
  if (!isa<TryOp, GotoOp>(next))
    return hasFlag(next, EndsBlock) ? nullptr : next;
  Block *block = next->getSuccessor(0);
  return block->hasOneUse() && !hasFlag(&block->front(), EndsBlock)
             ? &block->front()
             : nullptr;
}

bool Concatenation::match() {
  names.insert(allocation);
  for (Operation *op = allocation; !finish;) {
    if (!(op = getNext(op)))
      return false;
    if (isa<EnvOp>(op) || !op->getNumOperands() ||
        !names.contains(op->getOperand(0)))
      continue;
    users.insert(op);
    if (isa<NullCheckOp>(op))
      names.insert(op->getResult(0));
    else if (!isa<InvokeOp>(op) || !matchCall(InvokeOp(op)))
      return false;
  }
  return !parts.empty() && llvm::all_of(names, [&](Value name) {
    return llvm::all_of(name.getUses(), [&](OpOperand &use) {
      return isEnvironmentUse(use) ||
             (users.contains(use.getOwner()) && !use.getOperandNumber());
    });
  });
}

Value Concatenation::guard(Value result) {
  if (TryOp model = getGuard(finish)) {
    Block *normal = builder.createBlock(finish->getBlock());
    builder.guard(normal, model.getHandler(),
                  SmallVector<Value>(model.getValues()));
    builder.atEnd(normal);
  }
  return result;
}

Value Concatenation::call(StringRef owner, const Twine &signature,
                          ArrayRef<Value> arguments) {
  const MethodRef *callee =
      table.getMethodRef((owner + "->" + signature).str());
  return guard(
      builder.invoke(InvokeKind::Static, callee, arguments, finish.getEnv())
          .getResult());
}

void Concatenation::fuse() {
  Block *start = finish->getBlock(), *rest = start->splitBlock(finish);
  Value helper = builder.atEnd(start).loadClass(table.getType(kHelper));
  guard(builder.compute(OpKind::ClinitCheck, {helper, finish.getEnv()}));

  // One number carries the length, and whether any part needs UTF-16.
  Value size = builder.getConstant(Kind::Long, 0);
  for (auto &[value, type] : parts) {
    if (isFloat(value)) {
      value = call(kString, "valueOf(" + type + ")" + kString, value);
      type = kString;
    } else if (type == kString && !value.getDefiningOp<LoadStringOp>()) {
      value = builder.select(Condition::EQ, value, builder.getNull(),
                             builder.loadString("null"), value);
    }
    size = call(kHelper, "mix(J" + type + ")J", {size, value});
  }
  Value bytes = call(kHelper, "newArray(J)[B", size);
  for (auto [value, type] : llvm::reverse(parts))
    size = call(kHelper, "prepend(J[B" + type + kString + ")J",
                {size, bytes, value, builder.getNull()});
  finish.getResult().replaceAllUsesWith(
      call(kHelper, "newString([BJ)" + kString, {bytes, size}));
  builder.jump(rest);

  for (Operation *user : llvm::reverse(users))
    eraseOp(user);
  eraseOp(allocation);
}

static bool makesBuilder(NewInstanceOp allocation) {
  const Class *cls = getKnownClass(allocation.getTarget());
  return cls && cls->origin == Origin::Core && cls->getDescriptor() == kBuilder;
}

namespace {
struct FuseConcatenationPass
    : impl::FuseConcatenationPassBase<FuseConcatenationPass> {
  Changed run(MethodOp method) override {
    if (method.getDebuggable() ||
        llvm::none_of(method.getBody().getOps<NewInstanceOp>(), makesBuilder))
      return Changed::Nothing;

    // It takes more code, which only pays where it runs.
    const ControlFlow &flow = getControlFlow();
    BlockFrequency frequency;
    frequency.compute(flow, BlockFrequency::Calls::Ordinary);
    SmallVector<NewInstanceOp> candidates;
    for (auto [index, block] : llvm::enumerate(flow.getBlocks()))
      if (!frequency.isCold(index) && !frequency.onlyThrows(index) &&
          std::ldexp(frequency.get(index), method.getHeat()) >= kLeastHeat)
        llvm::append_range(
            candidates, llvm::make_filter_range(block->getOps<NewInstanceOp>(),
                                                makesBuilder));

    Changed changed = Changed::Nothing;
    for (NewInstanceOp allocation : candidates) {
      if (Concatenation concatenation(method, allocation);
          concatenation.match()) {
        concatenation.fuse();
        ++numFused;
        changed = Changed::Blocks;
      }
    }
    return changed;
  }
};
} // namespace
