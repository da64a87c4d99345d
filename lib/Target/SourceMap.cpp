//===- SourceMap.cpp - The lines and the variables of the code, for -g ----===//
//
// Nothing here may change the code.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Target/SourceMap.h"

#include "Generator.h"
#include "dexmlir/Dialect/HGraph/IR/SourceLines.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;

/// Comes just after the prologue.
void Generator::beginSourceMap(MethodOp method) {
  if (!mapsSource)
    return;
  sourcePositions.clear();
  runStarts.clear();
  prologueEnd = masm.observe();
  output->sourceMap = std::make_shared<SourceMap>();
  if (isDebuggable)
    addEntrySnapshot(method);
}

/// One more than the index of the location's position, or zero for null.
uint32_t Generator::addSourcePosition(mlir::LocationAttr innermost) {
  SmallVector<std::pair<mlir::LocationAttr, SourceLine>, 8> chain;
  mlir::LocationAttr known = innermost;
  for (; known && !sourcePositions.contains(known);
       known = chain.back().second.caller)
    chain.emplace_back(known, *SourceLine::read(known));

  uint32_t number = sourcePositions.lookup(known);
  std::vector<Position> &positions = output->sourceMap->positions;
  for (auto &[location, source] : llvm::reverse(chain)) {
    const Method *inlinee = number ? source.method->resolve() : nullptr;
    positions.push_back({source.line, inlinee, inlinee ? number : 0});
    sourcePositions[location] = number = positions.size();
  }
  return number;
}

void Generator::mapSource(Operation *op, bool isSlowPath) {
  // These serve the ops around them, and belong to no line of their own.
  if (!mapsSource || isa<ParallelMoveOp, GotoOp, TryOp>(op))
    return;
  uint32_t number = addSourcePosition(findSourceLine(op));
  // A debuggable method starts each line with a suspend check, whose snapshot
  // a breakpoint needs.
  bool isStop = isDebuggable && isa<SuspendCheckOp>(op);
  std::vector<SourceMap::Run> &runs = output->sourceMap->runs;
  if (!number ||
      (!isStop && !runs.empty() && runs.back().position == number - 1))
    return;
  runs.push_back({0, number - 1, isStop || !(isDebuggable || isSlowPath)});
  runStarts.push_back(masm.observe());
}

/// `places` has one for each of the environment's values.
void Generator::addSnapshot(EnvOp env, ArrayRef<Place> places) {
  using Whereabouts = SourceMap::Whereabouts;
  SourceMap::Snapshot &snapshot = output->sourceMap->snapshots.emplace_back();
  if (!env || env.getInlinee())
    return;
  snapshot.dexPc = env.getPc();
  for (auto [number, value, place] :
       llvm::zip(env.getRegisters(), env.getValues(), places)) {
    if (place.isNone())
      continue;
    Operand operand =
        place.isConstant() ? getImmediate(value) : getOperand(place);
    auto add = [&](Whereabouts::Kind kind, int64_t bits) {
      snapshot.registers.push_back({uint16_t(number), kind, bits});
    };
    if (operand.isRegister())
      add(Whereabouts::InRegister, unsigned(operand.getRegister()));
    else if (operand.isMemory())
      add(Whereabouts::InFrame, operand.value - frame.size);
    else if (operand.isNumber())
      add(Whereabouts::IsNumber, operand.value);
    else
      add(Whereabouts::IsAddress, int64_t(output->symbols.size()) - 1);
  }
}

/// Stepping into a method stops before its first safepoint, whose environment
/// tells the parameters' dex registers.
void Generator::addEntrySnapshot(MethodOp method) {
  auto checks = method.getEntryBlock().getOps<SuspendCheckOp>();
  if (checks.empty())
    return addSnapshot({}, {});
  EnvOp env = getEnv(*checks.begin());
  SmallVector<Place> parameters, places;
  machine.getParameterPlaces(method, parameters);
  for (Value value : env.getValues()) {
    auto parameter = dyn_cast<BlockArgument>(value);
    places.push_back(parameter ? parameters[parameter.getArgNumber()]
                               : Place());
  }
  addSnapshot(env, places);
}

void Generator::finishSourceMap() {
  if (!mapsSource)
    return;
  SourceMap &map = *output->sourceMap;
  std::vector<SourceMap::Run> runs = std::exchange(map.runs, {});
  for (auto [run, start] : llvm::zip_equal(runs, runStarts)) {
    run.offset = masm.getOffset(start);
    if (!map.runs.empty() && map.runs.back().offset == run.offset)
      map.runs.pop_back();
    if (run.offset < output->dataOffset)
      map.runs.push_back(run);
  }

  if (!isDebuggable)
    return;
  SourceMap::Snapshot *previous = &map.snapshots.front();
  previous->end = masm.getOffset(prologueEnd) + 1;
  // A fault's pc is one past the instruction's start. In a call's frame, a
  // debugger looks one before the return address; and `finish` stops at it.
  for (auto [snapshot, safepoint] :
       llvm::zip_equal(llvm::drop_begin(map.snapshots), output->safepoints)) {
    snapshot.begin = safepoint.pc - 1;
    snapshot.end = safepoint.pc + (safepoint.pc == safepoint.end);
    previous->end = std::min(previous->end, snapshot.begin);
    previous = &snapshot;
  }
}
