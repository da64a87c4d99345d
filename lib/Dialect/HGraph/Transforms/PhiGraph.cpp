//===- PhiGraph.cpp - The phis of a method under construction -------------===//

#include "PhiGraph.h"

#include "dexmlir/Dialect/HGraph/IR/Syntax.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

void PhiGraph::reset(Builder &methodBuilder, const ControlFlow &controlFlow) {
  builder = &methodBuilder;
  flow = &controlFlow;
  defs.assign(1, Def());
  phis.clear();
  inputs.clear();
}

DefId PhiGraph::addValue(Value value) {
  DefId id = defs.size();
  Def &def = defs.emplace_back();
  def.value = value;
  def.replacement = id;
  Kind kind = getKind(value);
  std::optional<int64_t> bits = getConstant(value);
  def.isConstant = bits.has_value();
  if (!bits)
    def.kinds = {kind};
  else if (isWide(kind))
    def.kinds = {Kind::Long, Kind::Double};
  else if (*bits)
    def.kinds = {Kind::Int, Kind::Float};
  else
    def.kinds = {Kind::Int, Kind::Float, Kind::Reference};
  return id;
}

DefId PhiGraph::addPhi(unsigned block, int32_t dexRegister, unsigned numInputs,
                       KindSet kinds) {
  DefId id = defs.size();
  Def &phi = defs.emplace_back();
  phi.kinds = kinds;
  phi.replacement = id;
  phi.block = block;
  phi.dexRegister = dexRegister;
  phi.firstInput = inputs.size();
  phi.numInputs = numInputs;
  inputs.resize(inputs.size() + numInputs, kUndefined);
  phis.push_back(id);
  return id;
}

void PhiGraph::propagateKinds() {
  for (bool changed = true; std::exchange(changed, false);) {
    for (DefId id : phis) {
      Def &phi = defs[id];
      KindSet before = phi.kinds;
      for (DefId input : getInputs(phi))
        phi.kinds &= defs[input].kinds;
      changed |= phi.kinds != before;
    }
  }
}

bool PhiGraph::require(DefId id, Kind kind) {
  if (!defs[id].kinds.contains(kind))
    return false;
  auto reach = [&](DefId reached) {
    Def &def = defs[defs[reached].replacement];
    if (def.value || def.equivalents.contains(kind))
      return;
    def.equivalents.insert(kind);
    worklist.push_back(def.replacement);
  };
  for (reach(id); !worklist.empty();) {
    DefId phi = worklist.back();
    worklist.pop_back();
    llvm::for_each(getInputs(defs[phi]), reach);
  }
  return true;
}

bool PhiGraph::areSame(DefId lhs, DefId rhs) const {
  const Def &left = defs[lhs], &right = defs[rhs];
  if (left.isConstant && right.isConstant)
    return left.kinds == right.kinds &&
           getConstant(left.value) == getConstant(right.value);
  return lhs == rhs || (left.value && left.value == right.value);
}

// Starts from the guess that every phi is redundant, which is the only way to
// see through the cycles of phis that an irreducible loop makes.
void PhiGraph::findRedundantPhis() {
  constexpr DefId kAnything = ~0U;
  for (DefId id : phis)
    defs[id].replacement = kAnything;
  for (bool changed = true; std::exchange(changed, false);) {
    for (DefId id : phis) {
      DefId merged = kAnything;
      for (DefId input : getInputs(defs[id])) {
        DefId source = defs[input].replacement;
        if (merged == kAnything) {
          merged = source;
        } else if (source != kAnything && !areSame(merged, source)) {
          merged = id;
          break;
        }
      }
      changed |= std::exchange(defs[id].replacement, merged) != merged;
    }
  }
}

Value PhiGraph::getValue(DefId id, Kind kind) {
  Def &def = defs[defs[id].replacement];
  if (!def.value)
    return flow->getBlock(def.block)->getArgument(def.firstArgument +
                                                  def.equivalents.rank(kind));
  // A constant may stand for an equal one that it does not dominate.
  if (def.isConstant && (getKind(def.value) != kind ||
                         !def.value.getParentBlock()->isEntryBlock()))
    return builder->getConstant(kind, *getConstant(def.value));
  return def.value;
}

Changed PhiGraph::passInputs(ArrayRef<DefId> group) {
  unsigned index = defs[group.front()].block;
  Block *block = flow->getBlock(index);
  ArrayRef<unsigned> sources = flow->getPredecessors(index);
  Changed changed = Changed::Values;
  SmallVector<Value, 16> values;
  for (auto [position, source] : llvm::enumerate(sources)) {
    if (position && sources[position - 1] == source)
      continue;
    values.clear();
    for (DefId id : group) {
      DefId input = getInputs(defs[id])[position];
      defs[id].equivalents.forEach(
          [&](Kind kind) { values.push_back(getValue(input, kind)); });
    }

    Operation *branch = &flow->getBlock(source)->back();
    if (isa<GotoOp, TryOp>(branch)) {
      branch->insertOperands(branch->getNumOperands(), values);
      continue;
    }
    Block *middle = builder->createBlock(branch->getBlock()->getNextNode());
    builder->atEnd(middle).jump(block, values);
    for (mlir::BlockOperand &edge : branch->getBlockOperands())
      if (edge.get() == block)
        edge.set(middle);
    changed = Changed::Blocks;
  }
  return changed;
}

Changed PhiGraph::createPhis() {
  SmallVector<DefId, 32> survivors;
  for (DefId id : phis) {
    Def &phi = defs[id];
    if (phi.replacement != id || phi.equivalents.empty())
      continue;
    survivors.push_back(id);
    Block *block = flow->getBlock(phi.block);
    phi.firstArgument = block->getNumArguments();
    phi.equivalents.forEach([&](Kind kind) {
      block->addArgument(builder->getType(kind), builder->getMethod().getLoc());
    });
  }
  Changed changed = Changed::Values;
  for (ArrayRef<DefId> rest = survivors; !rest.empty();) {
    ArrayRef<DefId> group = rest.take_while(
        [&](DefId id) { return defs[id].block == defs[rest.front()].block; });
    changed |= passInputs(group);
    rest = rest.drop_front(group.size());
  }
  return changed;
}

void PhiGraph::print(raw_ostream &stream) {
  for (DefId id : phis) {
    const Def &phi = defs[id];
    stream << "block " << phi.block << " v" << phi.dexRegister << ", "
           << phi.numInputs << " inputs:";
    if (phi.replacement != id)
      stream << " redundant";
    else if (phi.equivalents.empty())
      stream << (phi.kinds.empty() ? " dead, in conflict" : " dead");
    else
      phi.equivalents.forEach(
          [&](Kind kind) { stream << ' ' << toText(kind); });
    stream << '\n';
  }
}
