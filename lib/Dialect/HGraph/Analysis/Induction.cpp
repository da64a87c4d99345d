//===- Induction.cpp - Induction variables and trip counts ----------------===//

#include "dexmlir/Dialect/HGraph/Analysis/Induction.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// How far to look through the ops that compute a value. An op has two inputs,
/// so this also bounds the work.
static constexpr unsigned kMaxDepth = 8;

Sum Sum::of(Value value) {
  if (std::optional<int64_t> bits = hgraph::getConstant(value))
    return {uint64_t(*bits)};
  return {0, {{1, value}}};
}

void Sum::add(const Sum &other, uint64_t times) {
  constant += other.constant * times;
  for (Term term : other.terms) {
    term.coefficient *= times;
    Term *like = llvm::find_if(terms, [&](const Term &mine) {
      return mine.value == term.value && mine.factor == term.factor;
    });
    if (like == terms.end())
      terms.push_back(term);
    else
      like->coefficient += term.coefficient;
  }
  llvm::erase_if(terms, [](const Term &term) { return !term.coefficient; });
}

std::optional<Sum> Sum::times(Value factor) const {
  Sum product;
  product.add(of(factor), constant);
  for (const Term &term : terms) {
    if (term.factor)
      return std::nullopt;
    product.terms.push_back({term.coefficient, term.value, factor});
  }
  return product;
}

std::optional<int64_t> Sum::getConstant(Kind kind) const {
  if (!terms.empty())
    return std::nullopt;
  return isWide(kind) ? int64_t(constant) : int32_t(constant);
}

LoopInduction *InductionAnalysis::get(const Loop &loop) {
  std::unique_ptr<LoopInduction> &entry = loops[&loop - flow.getLoops().data()];
  if (!entry && !loop.irreducible)
    entry = std::make_unique<LoopInduction>(flow, loop, effects.get(loop));
  return entry.get();
}

bool LoopInduction::isInEveryIteration(unsigned block) const {
  return llvm::all_of(flow.getPredecessors(loop.header), [&](unsigned source) {
    return !loop.contains(source) || flow.dominates(block, source);
  });
}

bool LoopInduction::isHeaderPhi(Value value) const {
  auto phi = dyn_cast<BlockArgument>(value);
  return phi && phi.getOwner() == flow.getBlock(loop.header);
}

bool LoopInduction::isInvariant(Value value, unsigned depth) {
  if (!isDefinedInside(value))
    return true;
  Operation *op = value.getDefiningOp();
  if (!op || depth > 2 * kMaxDepth)
    return false;
  if (auto known = invariants.find(value); known != invariants.end())
    return known->second;

  Effects own = Effects::of(op);
  bool repeats = hasFlag(op, NoEffect) || hasFlag(op, Forwards) ||
                 isa<FieldGetOp, ArrayGetOp, IntrinsicOp>(op);
  bool invariant = repeats && !own.writesHeap() && !own.dependsOn(effects) &&
                   llvm::all_of(getInputs(op), [&](Value input) {
                     return isInvariant(input, depth + 1);
                   });
  return invariants[value] = invariant;
}

/// What all the phi's forward, or all its retreating, edges agree on.
std::optional<Sum> LoopInduction::expandInputs(BlockArgument phi,
                                               bool retreating,
                                               unsigned depth) {
  unsigned block = flow.getIndex(phi.getOwner());
  std::optional<Sum> common;
  Value previous;
  for (unsigned source : flow.getPredecessors(block)) {
    Value input = getPhiInput(phi, flow.getBlock(source)).get();
    if ((source >= block) != retreating ||
        std::exchange(previous, input) == input)
      continue;
    std::optional<Sum> sum = expand(input, depth + 2);
    if (!sum || (common && sum != common))
      return std::nullopt;
    common = std::move(sum);
  }
  return common;
}

std::optional<Sum> LoopInduction::expandOp(Operation *op, unsigned depth) {
  OpKind kind = getOpKind(op);
  if (!isa<AddOp, SubOp, NegOp, NotOp, MulOp, ShlOp>(op))
    return std::nullopt;
  Value lhs = op->getOperand(0), rhs = op->getOperands().back();
  if (kind == OpKind::Mul && isInvariant(lhs))
    std::swap(lhs, rhs);
  std::optional<Sum> left = expand(lhs, depth + 1);
  if (!left)
    return std::nullopt;

  Sum result;
  std::optional<int64_t> constant = getConstant(rhs);
  switch (kind) {
  case OpKind::Not:
    result.constant = -1;
    [[fallthrough]];
  case OpKind::Neg:
    result.add(*left, -1);
    return result;
  case OpKind::Shl:
    if (!constant)
      return std::nullopt;
    result.add(*left, uint64_t(1)
                          << (*constant & (8 * getSize(getKind(lhs)) - 1)));
    return result;
  case OpKind::Mul:
    if (!constant)
      return isInvariant(rhs) ? left->times(rhs) : std::nullopt;
    result.add(*left, *constant);
    return result;
  default:
    std::optional<Sum> right = expand(rhs, depth + 1);
    if (!right)
      return std::nullopt;
    left->add(*right, kind == OpKind::Add ? 1 : -1);
    return left;
  }
}

std::optional<Sum> LoopInduction::expand(Value integer, unsigned depth) {
  integer = stripChecks(integer);
  if (isHeaderPhi(integer) || isInvariant(integer))
    return Sum::of(integer);
  if (depth > kMaxDepth)
    return std::nullopt;
  if (Operation *op = integer.getDefiningOp())
    return expandOp(op, depth);
  auto phi = cast<BlockArgument>(integer);
  if (flow.isLoopHeader(flow.getIndex(phi.getOwner())))
    return std::nullopt;
  return expandInputs(phi, /*retreating=*/false, depth);
}

/// Phis that pass their values round in a ring.
std::optional<Induction> LoopInduction::findPeriod(BlockArgument phi) {
  Induction ring{Induction::Periodic};
  for (BlockArgument member = phi; ring.prefix.size() < kMaxDepth;) {
    std::optional<Sum> first = expandInputs(member, /*retreating=*/false, 0);
    std::optional<Sum> next = expandInputs(member, /*retreating=*/true, 0);
    if (!first || !next || next->terms.size() != 1 ||
        !isHeaderPhi(next->terms[0].value) ||
        *next != Sum::of(next->terms[0].value))
      break;
    ring.prefix.push_back(*first);
    member = cast<BlockArgument>(next->terms[0].value);
    if (member == phi)
      return ring;
  }
  return std::nullopt;
}

std::optional<Induction> LoopInduction::solvePhi(BlockArgument phi) {
  std::optional<Sum> first = expandInputs(phi, /*retreating=*/false, 0);
  if (!first)
    return std::nullopt;
  ArrayRef<unsigned> sources = flow.getPredecessors(loop.header);
  Value fromLatch = getPhiInput(phi, flow.getBlock(sources.back())).get();
  bool hasOneLatch = !loop.contains(sources[sources.size() - 2]);

  std::optional<Sum> next = expandInputs(phi, /*retreating=*/true, 0);
  if (!next) {
    auto toggle = fromLatch.getDefiningOp<XorOp>();
    if (!hasOneLatch || !toggle || toggle.getLhs() != phi ||
        !getConstant(toggle.getRhs()) || !first->terms.empty())
      return std::nullopt;
    Sum second{first->constant ^ uint64_t(*getConstant(toggle.getRhs()))};
    return Induction{Induction::Periodic, {}, {}, {*first, second}};
  }

  auto isInvariantSum = [&](const Sum &sum) {
    return llvm::none_of(sum.terms, [&](const Sum::Term &term) {
      return isHeaderPhi(term.value);
    });
  };
  Sum step = *next, mirror = *next;
  step.add(Sum::of(phi), -1);
  if (isInvariantSum(step))
    return Induction{step == Sum() ? Induction::Invariant : Induction::Linear,
                     *first, step};
  // x = c - x
  mirror.add(Sum::of(phi));
  if (isInvariantSum(mirror)) {
    mirror.add(*first, -1);
    return Induction{Induction::Periodic, {}, {}, {*first, mirror}};
  }
  if (std::optional<Induction> ring = findPeriod(phi))
    return ring;

  std::optional<Induction> later =
      hasOneLatch ? classify(fromLatch) : std::nullopt;
  if (!later || later->type == Induction::Periodic)
    return std::nullopt;
  later->type = Induction::WrapAround;
  later->prefix.insert(later->prefix.begin(), *first);
  return later;
}

std::optional<Induction> LoopInduction::classifyPhi(BlockArgument phi) {
  // While it is being solved, a phi that depends on it finds nothing here.
  if (auto [entry, isNew] = phis.try_emplace(phi); !isNew)
    return entry->second;
  std::optional<Induction> induction = solvePhi(phi);
  return phis[phi] = std::move(induction);
}

std::optional<Induction> LoopInduction::classify(Value integer) {
  if (isHeaderPhi(stripChecks(integer)))
    return classifyPhi(cast<BlockArgument>(stripChecks(integer)));
  std::optional<Sum> sum = expand(integer, 0);
  if (!sum)
    return std::nullopt;

  Induction result{Induction::Linear, {sum->constant}};
  for (const Sum::Term &term : sum->terms) {
    if (!isHeaderPhi(term.value)) {
      result.initial.add({0, {term}});
      continue;
    }
    std::optional<Induction> basic =
        classifyPhi(cast<BlockArgument>(term.value));
    if (!basic || basic->type > Induction::Linear)
      return std::nullopt;
    auto scale = [&](const Sum &part) {
      return term.factor ? part.times(term.factor) : part;
    };
    std::optional<Sum> initial = scale(basic->initial),
                       step = scale(basic->step);
    if (!initial || !step)
      return std::nullopt;
    result.initial.add(*initial, term.coefficient);
    result.step.add(*step, term.coefficient);
  }
  if (result.step == Sum())
    result.type = Induction::Invariant;
  return result;
}

static std::optional<int64_t> computeTripCount(const ExitTest &test) {
  std::optional<int64_t> first = test.initial.getConstant(Kind::Int);
  std::optional<int64_t> limit = getConstant(test.limit);
  if (!first || !limit)
    return std::nullopt;
  int64_t distance = test.step > 0 ? *limit - *first : *first - *limit;
  if (test.condition == Condition::LE || test.condition == Condition::GE)
    ++distance;
  if (test.condition == Condition::NE && distance < 0)
    return std::nullopt;
  int64_t count = llvm::divideCeilSigned(std::max<int64_t>(distance, 0),
                                         std::abs(test.step));
  if (!llvm::isInt<32>(*first + count * test.step))
    return std::nullopt;
  return count;
}

std::optional<ExitTest> LoopInduction::matchExitTest(unsigned block) {
  auto branch = dyn_cast<IfOp>(flow.getBlock(block)->back());
  if (!branch || getKind(branch.getLhs()) != Kind::Int)
    return std::nullopt;
  ArrayRef<unsigned> targets = flow.getSuccessors(block);
  bool staysIfTrue = loop.contains(targets[0]);
  if (staysIfTrue == loop.contains(targets[1]) || !isInEveryIteration(block))
    return std::nullopt;

  Comparison stays = Comparison::of(branch);
  if (!staysIfTrue)
    stays = stays.negated();
  if (isInvariant(stays.lhs))
    stays = stays.swapped();
  std::optional<Induction> counter = classify(stays.lhs);
  if (!isInvariant(stays.rhs) || !counter || counter->type != Induction::Linear)
    return std::nullopt;
  int64_t step = counter->step.getConstant(Kind::Int).value_or(0);
  using enum Condition;
  Condition condition = stays.condition;
  if (!(condition == NE && std::abs(step) == 1) &&
      !((condition == LT || condition == LE) && step > 0) &&
      !((condition == GT || condition == GE) && step < 0))
    return std::nullopt;

  ExitTest test{branch,    targets[!staysIfTrue], condition, stays.lhs,
                stays.rhs, counter->initial,      step,      std::nullopt};
  test.tripCount = computeTripCount(test);
  return test;
}

const std::optional<ExitTest> &LoopInduction::getExitTest() {
  if (std::exchange(soughtExitTest, true))
    return exitTest;
  for (unsigned block = loop.header; block < loop.end; ++block) {
    if (flow.getLoop(block) != &loop)
      continue;
    std::optional<ExitTest> test = matchExitTest(block);
    if (test && (!exitTest || test->tripCount.value_or(INT64_MAX) <
                                  exitTest->tripCount.value_or(INT64_MAX)))
      exitTest = std::move(test);
  }
  return exitTest;
}

std::optional<Bounds> LoopInduction::getBounds(Value integer) {
  std::optional<Induction> induction = classify(integer);
  if (!induction)
    return std::nullopt;
  Bounds bounds{INT64_MAX, INT64_MIN};
  auto include = [&](std::optional<int64_t> value) {
    if (!value || !llvm::isInt<32>(*value))
      return false;
    bounds = {std::min(bounds.min, *value), std::max(bounds.max, *value)};
    return true;
  };
  for (const Sum &sum : induction->prefix)
    if (!include(sum.getConstant(Kind::Int)))
      return std::nullopt;
  if (induction->type == Induction::Periodic)
    return bounds;

  std::optional<int64_t> first = induction->initial.getConstant(Kind::Int);
  std::optional<int64_t> step = induction->step.getConstant(Kind::Int);
  if (!include(first) || !step)
    return std::nullopt;
  if (*step == 0)
    return bounds;
  const std::optional<ExitTest> &test = getExitTest();
  if (!test || !test->tripCount)
    return std::nullopt;
  // What follows the test is not computed in the iteration that leaves.
  Block *home = stripChecks(integer).getParentBlock();
  bool followsTest = test->stay != loop.header &&
                     flow.getPredecessors(test->stay).size() == 1 &&
                     flow.dominates(test->stay, flow.getIndex(home));
  int64_t last =
      *test->tripCount - followsTest - int64_t(induction->prefix.size());
  if (!include(*first + *step * std::max<int64_t>(last, 0)))
    return std::nullopt;
  return bounds;
}
