//===- RandomMethod.cpp - Valid methods of any shape ----------------------===//
//
// The method computes on a set of variables, and every block has a phi for each
// of them, so any edge is valid. Phi elimination then leaves ordinary SSA.
//
//===----------------------------------------------------------------------===//

#include "RandomMethod.h"

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dialect/HGraph/Transforms/Utils.h"

#include <random>

using namespace dexmlir;
using namespace dexmlir::hgraph;

static constexpr Kind kKinds[] = {Kind::Int, Kind::Reference, Kind::Long,
                                  Kind::Double};

namespace {
class Generator {
public:
  Generator(MethodOp method, unsigned seed)
      : method(method), builder(method), random(seed) {}

  void generate() {
    method.setDebuggable(pick(5) == 0);
    method.setDeadReferenceSafe(pick(3) == 0);
    Block &entry = method.getEntryBlock();
    builder.atEnd(&entry);
    for (unsigned index = 0, size = 4 + pick(16); index < size; ++index)
      variables.push_back(index < entry.getNumArguments()
                              ? Value(entry.getArgument(index))
                              : getConstant(kKinds[index % 4]));

    for (unsigned count = 1 + pick(10); count--;)
      blocks.push_back(createMerge());
    for (unsigned count = pick(3); count--;)
      handlers.push_back(createMerge());
    builder.jump(blocks.front(), variables);
    for (Block *block : llvm::concat<Block *>(blocks, handlers)) {
      builder.atEnd(block);
      variables.assign(block->args_begin(), block->args_end());
      if (llvm::is_contained(handlers, block))
        compute(OpKind::Caught, Kind::Reference, {});
      for (unsigned count = pick(8); count--;)
        addOp();
      terminate();
      ++current;
    }
    tidy();
  }

private:
  unsigned pick(unsigned limit) { return random() % limit; }
  Kind pickKind() { return kKinds[pick(4)]; }
  Kind pickNumber() { return pick(2) ? Kind::Int : kKinds[2 + pick(2)]; }

  Value &pickVariable(Kind kind) {
    while (true)
      if (Value &value = variables[pick(variables.size())];
          getKind(value) == kind)
        return value;
  }
  Value getConstant(Kind kind) {
    if (kind == Kind::Reference && pick(2))
      return builder.loadString("text");
    return builder.getConstant(kind, kind == Kind::Reference ? 0 : pick(3));
  }
  Value read(Kind kind) {
    return pick(8) ? pickVariable(kind) : getConstant(kind);
  }

  Block *createMerge() {
    Block *block = builder.createBlock();
    for (Value variable : variables)
      block->addArgument(variable.getType(), method.getLoc());
    return block;
  }

  Value createEnv(unsigned depth = 0) {
    Value caller = depth < 2 && pick(4) == 0 ? createEnv(depth + 1) : Value();
    SmallVector<int32_t> registers;
    SmallVector<Value> values;
    for (auto [index, value] : llvm::enumerate(variables)) {
      if (pick(5))
        continue;
      registers.push_back(index);
      values.push_back(value);
    }
    EnvOp env = builder.env(0, 0);
    env.setValues(registers, values);
    if (caller)
      env.setCaller(method.getMethod(), caller);
    return env;
  }

  /// Guards the op at random, and assigns its result to a variable.
  void finish(Operation *op) {
    if (hasFlag(op, CanThrow) && !handlers.empty() && pick(2)) {
      Block *normal = builder.createBlock();
      builder.guard(normal, handlers[pick(handlers.size())], variables);
      builder.atEnd(normal);
    }
    if (op->getNumResults())
      pickVariable(getKind(op->getResult(0))) = op->getResult(0);
  }
  void compute(OpKind kind, Kind result, ArrayRef<Value> operands) {
    finish(builder.create(kind, builder.getType(result), operands));
  }

  void addCall() {
    SmallVector<Value> operands = {read(Kind::Long)};
    for (unsigned count = pick(7); count--;)
      operands.push_back(read(pickKind()));
    operands.push_back(createEnv());
    compute(OpKind::InvokeResolved, pickKind(), operands);
  }

  void addOp() {
    using enum Kind;
    Kind number = pickNumber(), any = pickKind();
    constexpr OpKind arithmetic[] = {OpKind::Add, OpKind::Sub, OpKind::Mul};
    constexpr OpKind awkward[] = {OpKind::Div, OpKind::Shl, OpKind::Xor};
    switch (pick(14)) {
    case 0:
      return addCall();
    case 1:
    case 2:
      return compute(awkward[pick(3)], Int, {read(Int), read(Int)});
    case 3:
      return compute(OpKind::Select, any,
                     {read(number), read(number), read(any), read(any)});
    case 4:
      return compute(OpKind::NewArray, Reference,
                     {read(Reference), read(Int), createEnv()});
    case 5:
      return compute(OpKind::NullCheck, Reference,
                     {read(Reference), createEnv()});
    case 6:
      return compute(OpKind::MonitorEnter, Void,
                     {read(Reference), createEnv()});
    case 7:
      return compute(OpKind::SuspendCheck, Void, createEnv());
    case 8:
      return compute(OpKind::KeepAlive, Void, read(Reference));
    case 9: {
      Value copied = read(any);
      pickVariable(any) = copied;
      return;
    }
    default:
      return compute(arithmetic[pick(3)], number, {read(number), read(number)});
    }
  }

  /// Mostly the next block.
  Block *pickTarget() {
    return blocks[(pick(2) ? current + 1 : random()) % blocks.size()];
  }
  Block *createEdge() {
    Block *edge = builder.createBlock();
    Builder(method).atEnd(edge).jump(pickTarget(), variables);
    return edge;
  }

  void terminate() {
    switch (pick(12)) {
    case 0:
      compute(OpKind::Throw, Kind::Void, {read(Kind::Reference), createEnv()});
      return compute(OpKind::Unreachable, Kind::Void, {});
    case 1:
    case 2:
      return compute(OpKind::Return, Kind::Void, read(Kind::Int));
    case 3:
    case 4:
      builder.jump(pickTarget(), variables);
      return;
    case 5:
      builder
          .create<SwitchOp>(nullptr, read(Kind::Int),
                            {createEdge(), createEdge(), createEdge()})
          .setKeys({1, 2});
      return;
    default:
      builder.create<IfOp>(nullptr, {read(Kind::Int), read(Kind::Int)},
                           {createEdge(), createEdge()});
    }
  }

  void tidy() {
    eraseUnreachableBlocks(method, ControlFlow(method));
    eliminateRedundantPhis(method);
    eliminateDeadPhis(method);
    // Bypassing the empty blocks makes critical edges.
    for (Block &block : method.getBody()) {
      if (!isa<IfOp, SwitchOp>(block.back()))
        continue;
      for (mlir::BlockOperand &edge : block.back().getBlockOperands())
        if (auto jump = dyn_cast<GotoOp>(edge.get()->front());
            jump && jump.getValues().empty())
          edge.set(jump.getTarget());
    }
    eraseUnreachableBlocks(method, ControlFlow(method));
  }

  MethodOp method;
  Builder builder;
  std::minstd_rand random;
  SmallVector<Value> variables;
  SmallVector<Block *> blocks, handlers;
  unsigned current = 0;
};
} // namespace

mlir::OwningOpRef<MethodOp> regalloc::createRandomMethod(MLIRContext &context,
                                                         unsigned seed) {
  ClassTable &classes =
      context.getOrLoadDialect<HGraphDialect>()->getClassTable();
  mlir::OpBuilder builder(&context);
  auto method =
      MethodOp::create(builder, builder.getUnknownLoc(),
                       classes.getMethodRef("LFuzz;->run(ILFuzz;JDILFuzz;JD)I"),
                       abi::AccStatic, Stage::SSA);
  // Neighbouring seeds of this engine start alike.
  Generator(method, seed * 2654435761U).generate();
  return method;
}
