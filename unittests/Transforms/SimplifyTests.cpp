//===- SimplifyTests.cpp - Random expressions keep their values -----------===//
//
// Folding a method whose parameters have been made constant evaluates it. That
// must give the same before and after the rules have rewritten it.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/Analysis/Comparison.h"
#include "dexmlir/Dialect/HGraph/Transforms/Folding.h"
#include "dexmlir/Dialect/HGraph/Transforms/Passes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "gtest/gtest.h"

#include <cmath>
#include <random>

using namespace dexmlir;
using namespace dexmlir::hgraph;
using OwnedMethod = mlir::OwningOpRef<MethodOp>;

namespace {
class Generator {
public:
  Generator(MethodOp method, uint32_t seed) : builder(method), random(seed) {}

  /// Up to three nested tests, with an expression under each outcome.
  void fill(Block *block, unsigned depth) {
    builder.atEnd(block);
    llvm::append_range(visible, block->getArguments());
    if (!depth || pick({true, false})) {
      Value result = expression(pick(kKinds), pick({2, 3, 4}));
      if (isFloat(result))
        result = builder.create<BitcastOp>(
            builder.getType(isWide(getKind(result)) ? Kind::Long : Kind::Int),
            builder.compute(OpKind::Min, {result, result}));
      builder.create(OpKind::Return, nullptr,
                     builder.convert(result, Kind::Long));
      return;
    }
    Comparison test = comparison(pick({0, 0, 1, 2}));
    Block *arms[] = {builder.createBlock(), builder.createBlock()};
    builder.branch(test.condition, test.lhs, test.rhs, arms[0], arms[1]);
    size_t numVisible = visible.size();
    for (Block *arm : arms) {
      visible.truncate(numVisible);
      fill(arm, depth - 1);
    }
  }

  Value constant(Kind kind) {
    if (kind >= Kind::Float)
      return getReal(builder, kind,
                     pick<double>({0.0, -0.0, 1, -1, 2, 0.25, 3, 1e-320, 1e30,
                                   -INFINITY, NAN, 16777217}));
    Bounds all = Bounds::of(kind);
    return builder.getConstant(kind,
                               pick<int64_t>({0,           0,
                                              1,           1,
                                              -1,          2,
                                              3,           7,
                                              8,           -8,
                                              16,          24,
                                              31,          32,
                                              63,          64,
                                              127,         128,
                                              255,         256,
                                              65535,       UINT32_MAX,
                                              all.min,     all.max,
                                              all.min + 1, int64_t(random())}));
  }

private:
  static constexpr std::initializer_list<Kind> kKinds = {
      Kind::Int,  Kind::Int,   Kind::Int,   Kind::Long,
      Kind::Long, Kind::Float, Kind::Double};

  template <typename T> T pick(std::initializer_list<T> choices) {
    return choices.begin()[random() % choices.size()];
  }

  Comparison comparison(unsigned depth) {
    Kind kind = pick(kKinds);
    return {Condition(random() % 10), expression(kind, depth),
            expression(kind, pick({0U, depth}))};
  }

  Value leaf(Kind kind) {
    if (random() % 3 == 0)
      return constant(kind);
    // The latest are the likeliest, so that patterns with repeats come up.
    for (Value value : llvm::reverse(visible))
      if (getKind(value) == kind && random() % 2)
        return value;
    return constant(kind);
  }

  Value conversion(Kind kind, unsigned depth) {
    Value input = expression(pick(kKinds), depth);
    if (kind == Kind::Int && random() % 4 == 0) {
      auto compare = builder.create<CompareOp>(
          builder.getType(kind), {input, expression(getKind(input), 0)});
      compare.setNanGreater(random() % 2);
      return compare;
    }
    if (kind == Kind::Int && isInteger(input))
      kind = pick({Kind::Byte, Kind::Char, Kind::Short, Kind::Int});
    return builder.convert(input, kind);
  }

  Value operation(Kind kind, unsigned depth) {
    using enum OpKind;
    OpKind op = kind >= Kind::Float
                    ? pick({Add, Sub, Mul, Div, Neg, Abs, Convert, Select})
                    : pick({Add, Add, Sub, Sub, Mul,     Div,     Rem,   And,
                            And, Or,  Xor, Min, Max,     Shl,     Shr,   UShr,
                            Ror, Neg, Not, Abs, Convert, Convert, Select});
    auto other = [&](Kind of) { return expression(of, pick({0U, 0U, depth})); };
    if (op == Convert)
      return conversion(kind, depth);
    if (op == Select) {
      Comparison test = comparison(depth / 2);
      Value onTrue = other(kind);
      return builder.select(test.condition, test.lhs, test.rhs, onTrue,
                            other(kind));
    }
    Value input = expression(kind, depth);
    if (op >= Neg)
      return builder.compute(op, input);
    if (op >= Shl)
      return builder.compute(op, {input, other(Kind::Int)});
    if ((op == Div || op == Rem) && isInteger(input))
      return builder.compute(
          op, {input, builder.getConstant(kind, pick({1, -1, 2, 3, 8, 256}))});
    return builder.compute(op, {input, other(kind)});
  }

  Value expression(Kind kind, unsigned depth) {
    return visible.emplace_back(depth ? operation(kind, depth - 1)
                                      : leaf(kind));
  }

  Builder builder;
  std::mt19937 random;
  SmallVector<Value> visible;
};

class SimplifyTest : public testing::Test {
protected:
  SimplifyTest() {
    evaluator.enableVerifier(false);
    evaluator.addPass(createConstantFoldingPass());
    evaluator.addPass(createDCEPass());
    optimizer.addPass(createSimplifyPass());
    optimizer.addPass(createDCEPass());
    optimizer.addPass(createSelectPass({.maxArmOps = 4}));
    optimizer.addPass(createSimplifyPass());
  }

  OwnedMethod generate(uint32_t seed) {
    mlir::OpBuilder detached(&context);
    auto method = MethodOp::create(
        detached, detached.getUnknownLoc(),
        dialect->getClassTable().getMethodRef("LT;->f(IIJJFFDD)J"),
        dexmlir::abi::AccStatic, Stage::SSA);
    Generator(method, seed).fill(&method.getEntryBlock(), /*depth=*/3);
    return method;
  }

  /// The seed chooses the arguments.
  int64_t evaluate(MethodOp method, uint32_t seed) {
    OwnedMethod copy = method.clone();
    Generator arguments(*copy, seed);
    for (Value parameter : copy->getEntryBlock().getArguments())
      parameter.replaceAllUsesWith(arguments.constant(getKind(parameter)));
    EXPECT_TRUE(succeeded(evaluator.run(*copy)));
    return getConstant(copy->getEntryBlock().back().getOperand(0)).value();
  }

  static std::string print(MethodOp method) {
    std::string text;
    llvm::raw_string_ostream(text) << method;
    return text;
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  HGraphDialect *dialect = context.getOrLoadDialect<HGraphDialect>();
  mlir::PassManager evaluator{&context, MethodOp::getOperationName()},
      optimizer{&context, MethodOp::getOperationName()};
};
} // namespace

TEST_F(SimplifyTest, KeepsTheValuesOfRandomExpressions) {
  constexpr uint32_t kMethods = 10000, kCalls = 4;
  for (uint32_t seed = 0; seed < kMethods; ++seed) {
    OwnedMethod original = generate(seed), optimized = original->clone();
    ASSERT_TRUE(succeeded(optimizer.run(*optimized))) << print(*original);
    for (uint32_t call = seed * kCalls; call < (seed + 1) * kCalls; ++call)
      ASSERT_EQ(evaluate(*original, call), evaluate(*optimized, call))
          << print(*original) << print(*optimized);
  }
}
