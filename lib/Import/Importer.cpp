//===- Importer.cpp - A method's blocks, registers and suspend checks -----===//
//
// Dex registers become locals, which hgraph-build-ssa replaces:
//
//   :loop                            ^loop:
//                                      hgraph.suspend_check at %env
//   add-int/lit8 v0, v0, -1    =>      %0 = hgraph.local_load %v0 : i32
//                                      %1 = hgraph.add %0, %minus_one : i32
//                                      hgraph.local_store %v0, %1 : i32
//   if-nez v0, :loop                   hgraph.if ne %1, %zero : i32 then ^loop
//   …
//
//===----------------------------------------------------------------------===//

#include "MethodImporter.h"
#include "dexmlir/Dialect/HGraph/IR/SourceLines.h"

#include "dexmlir/Dialect/HGraph/Analysis/ControlFlow.h"
#include "mlir/IR/Builders.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

Importer::Importer(MLIRContext &context, Verifier &verifier,
                   ImportOptions options)
    : impl(std::make_unique<MethodImporter>(context, verifier, options)) {}
Importer::~Importer() = default;

mlir::OwningOpRef<MethodOp> Importer::import(const Method *method) {
  return impl->import(method);
}

MethodImporter::MethodImporter(MLIRContext &context, Verifier &verifier,
                               ImportOptions options)
    : location(mlir::UnknownLoc::get(&context)),
      table(context.getLoadedDialect<HGraphDialect>()->getClassTable()),
      verifier(verifier), options(options) {}

MethodOp MethodImporter::import(const Method *method) {
  this->method = method;
  cache = method->parent->dexCache;
  code.emplace(cache->getFile(), method->codeOffset);
  dex::readLines(*code, lines);

  MethodOp op = createMethod();
  builder.emplace(op);
  builder->atEnd(&op.getEntryBlock());
  pc = 0;
  env = nullptr;
  isGuarded = false;

  VerifiedMethod verified = verifier.verify(method);
  facts = verified.facts;
  casts = verified.casts;
  if (verified.error.empty())
    importBody();
  else
    fail(LinkageError::Verify, verified.error);
  op->setLoc(location);
  return op;
}

MethodOp MethodImporter::createMethod() {
  mlir::OpBuilder detached(location.getContext());
  auto op = MethodOp::create(detached, location, method, method->accessFlags,
                             Stage::Locals);
  op.setDebuggable(options.debuggable);
  op.setDeadReferenceSafe(options.deadReferenceSafe);
  return op;
}

void MethodImporter::importBody() {
  targets.assign(facts.size(), nullptr);
  registers.assign(code->numRegisters, {});
  dispatches.clear();
  merges.clear();
  initializedClasses.clear();
  run = 1;
  runEnded = false;

  storeParameters();
  profileEntry();
  builder->create(OpKind::SuspendCheck, nullptr, getEnv());
  if (getFacts().isTarget)
    builder->jump(getTarget(0));
  else
    importRun();

  // Handlers come after the code that no exception leads to.
  while (!pendingTargets.empty() || !pendingDispatches.empty()) {
    if (pendingTargets.empty()) {
      for (auto [item, block] : pendingDispatches)
        importDispatch(*item, block);
      pendingDispatches.clear();
      continue;
    }
    std::pop_heap(pendingTargets.begin(), pendingTargets.end(), std::greater());
    uint32_t target = pendingTargets.pop_back_val();
    startRun(targets[target], target);
    importRun();
  }

  if (std::exchange(mayLoop, false))
    addLoopSuspendChecks();
}

void MethodImporter::storeParameters() {
  unsigned reg = code->numRegisters - code->numIns;
  for (Value parameter : builder->getBlock()->getArguments()) {
    store(reg, parameter);
    reg += dex::getWidth(getKind(parameter));
  }
}

void MethodImporter::startRun(Block *block, uint32_t startPc) {
  builder->getMethod().getBody().push_back(block);
  builder->atEnd(block);
  merges.emplace_back(block, startPc);
  builder->getMethod()->setLoc(location);
  pc = startPc;
  env = nullptr;
  ++run;
  runEnded = false;
  initializedClasses.clear();
}

void MethodImporter::importRun() {
  isGuarded = code->numTries;
  while (true) {
    Instruction instruction = dex::decode(&code->units[pc]);
    if (instruction.is(dex::Branches))
      mayLoop |= instruction.offset <= 0;
    if (casts.empty() || importImpliedCasts(instruction))
      if (options.sourceLines || options.debuggable)
        enterLine();
    importInstruction(instruction);
    if (runEnded || !instruction.is(dex::Continues))
      return;
    pc += instruction.size;
    env = nullptr;
    if (getFacts().isTarget) {
      builder->jump(getTarget(pc));
      return;
    }
  }
}

void MethodImporter::enterLine() {
  // The builder gives each op the method's location.
  if (options.sourceLines)
    builder->getMethod()->setLoc(
        SourceLine{method, dex::findLine(lines, pc)}.toLocation(
            location.getContext()));
  // A debugger stops at these, where it can see the registers. The first
  // instruction has the method's own check.
  if (options.debuggable && (pc || getFacts().isTarget) &&
      std::ranges::binary_search(lines, pc, {}, &dex::LineEntry::pc))
    builder->create(OpKind::SuspendCheck, nullptr, getEnv());
}

void MethodImporter::addLoopSuspendChecks() {
  ControlFlow flow(builder->getMethod());
  for (auto [block, blockPc] : merges) {
    if (!flow.isLoopHeader(flow.getIndex(block)))
      continue;
    if (isa<CaughtOp>(block->front()))
      builder->after(&block->front());
    else
      builder->atStart(block);
    pc = blockPc;
    env = nullptr;
    builder->create(OpKind::SuspendCheck, nullptr, getEnv());
  }
}

Block *MethodImporter::getTarget(uint32_t target) {
  Block *&block = targets[target];
  if (!block) {
    block = new Block();
    pendingTargets.push_back(target);
    std::push_heap(pendingTargets.begin(), pendingTargets.end(),
                   std::greater());
  }
  return block;
}

void MethodImporter::fallThrough(uint32_t next,
                                 function_ref<void(Block *)> branch) {
  runEnded = facts[next].isTarget;
  Block *block = runEnded ? getTarget(next) : builder->createBlock();
  branch(block);
  builder->atEnd(block);
}

Value MethodImporter::getLocal(unsigned reg) {
  Value &local = registers[reg].local;
  if (!local)
    local = builder->local(reg);
  return local;
}

Value MethodImporter::load(unsigned reg, Kind kind) {
  Register &held = registers[reg];
  Type type = getType(kind);
  if (held.run == run) {
    if (held.value.getType() == type)
      return held.value;
    if (std::optional<int64_t> bits = getConstant(held.value))
      return builder->getConstant(kind, *bits);
  }
  Value value = builder->create<LocalLoadOp>(type, getLocal(reg));
  held = {held.local, value, nullptr, run};
  return value;
}

void MethodImporter::store(unsigned reg, Value value) {
  Value local = getLocal(reg);
  builder->create(OpKind::LocalStore, nullptr, {local, value});
  registers[reg] = {local, value, nullptr, run};
}

Value MethodImporter::getEnv() {
  if (!env)
    env = builder->env(pc, dex::findLine(lines, pc));
  return env;
}
