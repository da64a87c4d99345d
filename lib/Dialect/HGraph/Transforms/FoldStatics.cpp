//===- FoldStatics.cpp - Classes that are initialized ahead of time -------===//
//
//   %c = clinit_check %Crc                    %t = field_get %Crc, TABLE
//   %t = field_get %c, TABLE            =>    %i = bounds_check %x, %c256
//   %n = array_length (null_check %t)
//   %i = bounds_check %x, %n
//
//===----------------------------------------------------------------------===//

#include "Sharpening.h"
#include "dexmlir/Dialect/HGraph/Transforms/InitialStates.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"
#include "dexmlir/Support/Counter.h"
#include "llvm/ADT/SetVector.h"

namespace dexmlir::hgraph {
#define GEN_PASS_DEF_FOLDSTATICSPASS
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h.inc"
} // namespace dexmlir::hgraph

using namespace dexmlir;
using namespace dexmlir::hgraph;

static Counter numChecks("fold-statics", "initialization checks removed");
static Counter numLoads("fold-statics", "loads folded");

/// Tells the users of a value which object it is.
static Changed foldUses(Builder &builder, Value value,
                        const StaticObject &object) {
  Changed changed = Changed::Nothing;
  llvm::SmallSetVector<Operation *, 8> users;
  auto addUsers = [&](Value of) {
    for (OpOperand &use : of.getUses())
      if (use.getOperandNumber() == 0)
        users.insert(use.getOwner());
  };
  for (addUsers(value); !users.empty();) {
    Operation *user = users.pop_back_val();
    if (isa<NullCheckOp>(user)) {
      addUsers(user->getResult(0));
      changed |= replaceOp(user, value);
    } else if (isa<ArrayLengthOp>(user)) {
      changed |= replaceOp(user, builder.getInt(int32_t(object.length)));
    } else if (isa<ClassOfOp>(user)) {
      changed |=
          replaceOp(user, builder.before(user).loadClass(object.type->type));
    } else if (auto call = dyn_cast<InvokeOp>(user)) {
      if (isDispatched(call) &&
          sharpenCall(call, ReferenceType::exactly(object.type)))
        changed |= Changed::Values;
    }
  }
  return changed;
}

static Changed foldLoad(Builder &builder, FieldGetOp load, const Field &field,
                        const InitialState &state) {
  if (!state.constants.contains(&field))
    return Changed::Nothing;
  Kind kind = field.getKind();
  const StaticObject *object = state.statics.getReference(field.offset);
  if (object && !object->literal && !object->mirrored)
    return foldUses(builder, load, *object);
  ++numLoads;
  builder.before(load);
  if (!object)
    return replaceOp(load, builder.getConstant(kind, state.statics.getNumber(
                                                         field.offset, kind)));
  return replaceOp(load, object->literal
                             ? builder.loadString(*object->literal)
                             : builder.loadClass(object->mirrored->type));
}

namespace {
struct FoldStaticsPass : impl::FoldStaticsPassBase<FoldStaticsPass> {
  bool dependsOnMethodAlone() const override { return true; }
  Changed run(MethodOp method) override {
    auto *source = method.getHGraph().getRegisteredInterface<InitialStates>();
    if (!source)
      return Changed::Nothing;
    auto getState = [&](const Class *cls) -> const InitialState * {
      if (!cls || !cls->hasInitializer)
        return nullptr;
      auto [entry, isNew] = states.try_emplace(cls);
      return isNew ? entry->second = source->get(cls) : entry->second;
    };

    SmallVector<Operation *> candidates;
    for (Block &block : method.getBody())
      for (Operation &op : block)
        if (OpKind kind = getOpKind(&op);
            kind == OpKind::ClinitCheck || kind == OpKind::FieldGet)
          candidates.push_back(&op);

    Builder builder(method);
    Changed changed = Changed::Nothing;
    for (Operation *op : candidates) {
      if (auto load = dyn_cast<FieldGetOp>(op)) {
        const Field *field = load.getField()->resolve();
        if (field && field->isStatic() && field->isFinal())
          if (const InitialState *state = getState(field->parent))
            changed |= foldLoad(builder, load, *field, *state);
      } else if (getState(getKnownClass(op->getOperand(0)))) {
        ++numChecks;
        changed |= replaceOp(op, op->getOperand(0));
      }
    }
    return changed;
  }

  /// Saves taking the source's lock.
  llvm::DenseMap<const Class *, const InitialState *> states;
};
} // namespace
