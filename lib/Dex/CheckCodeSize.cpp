//===- CheckCodeSize.cpp - The limits on what one method may cost ---------===//
//
// Length alone does not bound the work: many instructions can share one large
// table, and each branch and safepoint has a state of every register.
//
//===----------------------------------------------------------------------===//

#include "Reading.h"
#include "dexmlir/Dex/Instruction.h"

using namespace dexmlir;
using namespace dexmlir::dex;

static constexpr uint64_t kMaxRegisterStates = 1 << 27;
/// The verifier keeps the states of branch targets all at once.
static constexpr uint64_t kMaxBranchStates = 1 << 25;
/// No method as short as this can reach any limit.
static constexpr uint32_t kHarmlessUnits = 512;

const char *dex::checkCodeSize(const CodeItem &code) {
  if (code.numUnits <= kHarmlessUnits)
    return nullptr;

  // A table counts each time that it is used. What is malformed counts for
  // nothing, since the verifier stops at it.
  uint64_t units = 0, branches = 0, throwing = 0;
  for (uint32_t pc = 0, size = 1; size && pc < code.numUnits; pc += size) {
    size = measure(code.units, pc);
    if (!size || isPayload(code.units[pc]))
      continue;
    Instruction instruction = decode(&code.units[pc]);
    units += size;
    branches += instruction.is(Branches);
    throwing += instruction.is(Throws);
    uint32_t table = pc + instruction.offset;
    if (instruction.getInfo().format != Format::F31t ||
        table >= code.numUnits || !isPayload(code.units[table]))
      continue;
    units += measurePayload(code.units, table);
    if (auto cases = SwitchPayload::read(code.units, table))
      branches += cases->size();
  }
  SmallVector<Handler> handlers;
  for (const TryItem &item : code.tries)
    if (code.readHandlers(item, handlers))
      branches += handlers.size();

  if (std::max<uint64_t>(units, code.numUnits) > kMaxCodeUnits)
    return "it is over the limit of 4194304 code units";
  if (branches * code.numRegisters > kMaxBranchStates)
    return "its registers times its branches are over the limit of 33554432";
  if (throwing * code.numRegisters > kMaxRegisterStates)
    return "its registers times its throwing instructions are over the limit "
           "of 134217728";
  return nullptr;
}
