//===- Structure.cpp - Checks that need no types --------------------------===//

#include "Structure.h"

#include "dexmlir/Dex/Instruction.h"
#include "dexmlir/Dex/Semantics.h"

using namespace dexmlir;
using namespace dexmlir::dex;

namespace {

/// Each check gives the reason to reject the code at `pc`, or null.
class StructureChecker {
public:
  StructureChecker(const CodeItem &code,
                   MutableArrayRef<InstructionFacts> facts)
      : code(code), facts(facts) {}

  const char *check();

  uint32_t pc = 0;

private:
  const char *checkInstructions();
  const char *checkOperands(const Instruction &instruction) const;
  const char *checkOffset(const Instruction &instruction);
  const char *checkSwitch(Opcode opcode, uint32_t payloadPc);
  const char *checkTries();

  std::optional<uint32_t> follow(int32_t offset) const {
    uint64_t target = int64_t(pc) + offset;
    return target < facts.size() ? std::optional<uint32_t>(target)
                                 : std::nullopt;
  }

  const CodeItem &code;
  MutableArrayRef<InstructionFacts> facts;
};

} // namespace

const char *StructureChecker::check() {
  if (const char *reason = checkInstructions())
    return reason;
  if (const char *reason = checkTries())
    return reason;
  for (pc = 0; pc < facts.size(); ++pc)
    if (facts[pc].isTarget && !facts[pc].isInstruction)
      return "a branch or handler leads here, where no instruction starts";
  return nullptr;
}

const char *StructureChecker::checkInstructions() {
  for (uint32_t size = 0; pc < facts.size(); pc += size) {
    size = measure(code.units, pc);
    if (!size)
      return "the opcode is unused, or the instruction is cut short";
    if (isPayload(code.units[pc]))
      continue;
    facts[pc].isInstruction = true;
    Instruction instruction = decode(&code.units[pc]);
    if (const char *reason = checkOperands(instruction))
      return reason;
    if (instruction.is(Branches) ||
        instruction.getInfo().format == Format::F31t)
      if (const char *reason = checkOffset(instruction))
        return reason;
  }
  return nullptr;
}

const char *
StructureChecker::checkOperands(const Instruction &instruction) const {
  const std::array<uint8_t, 3> &widths =
      getSemantics(instruction.opcode).widths;
  uint32_t needed =
      std::max({instruction.a + widths[0], instruction.b + widths[1],
                instruction.c + widths[2]});
  if (!instruction.isRange && instruction.numArguments > 5)
    return "there are more than five argument registers";
  for (unsigned position = 0; position < instruction.numArguments; ++position)
    needed = std::max(needed, instruction.getArgument(position) + 1);
  if (needed > code.numRegisters)
    return "a register is out of range";

  IndexKind table = instruction.getInfo().indexKind;
  if (table != IndexKind::None &&
      (instruction.index >= code.file->getCount(table) ||
       instruction.protoIndex >= code.file->getCount(IndexKind::Proto)))
    return "an index is out of range";
  return nullptr;
}

const char *StructureChecker::checkOffset(const Instruction &instruction) {
  std::optional<uint32_t> target = follow(instruction.offset);
  if (!target)
    return "the offset leads out of the method";
  if (instruction.is(Switches))
    return checkSwitch(instruction.opcode, *target);
  if (instruction.opcode == Opcode::FillArrayData)
    return ArrayPayload::read(code.units, *target)
               ? nullptr
               : "the offset does not lead to array data";
  if (!instruction.offset && instruction.opcode != Opcode::Goto32)
    return "only goto/32 may branch to itself";
  facts[*target].isTarget = true;
  return nullptr;
}

const char *StructureChecker::checkSwitch(Opcode opcode, uint32_t payloadPc) {
  std::optional<SwitchPayload> cases =
      SwitchPayload::read(code.units, payloadPc);
  if (!cases || cases->isPacked() != (opcode == Opcode::PackedSwitch))
    return "the offset does not lead to a switch table of this kind";
  for (unsigned index = 0; index < cases->size(); ++index) {
    if (index && cases->getKey(index) <= cases->getKey(index - 1))
      return "the keys of the switch do not ascend";
    std::optional<uint32_t> target = follow(cases->getOffset(index));
    if (!target)
      return "a case leads out of the method";
    facts[*target].isTarget = true;
  }
  return nullptr;
}

const char *StructureChecker::checkTries() {
  SmallVector<Handler> handlers;
  for (const TryItem &item : code.tries) {
    pc = item.startPc;
    if (pc >= facts.size() || !facts[pc].isInstruction)
      return "a try starts where no instruction does";
    code.readHandlers(item, handlers);
    for (const Handler &handler : handlers)
      facts[handler.pc].isTarget = true;
  }
  return nullptr;
}

std::optional<Rejection>
dexmlir::checkStructure(const CodeItem &code,
                        MutableArrayRef<InstructionFacts> facts) {
  StructureChecker checker(code, facts);
  if (const char *reason = checker.check())
    return Rejection{checker.pc, reason};
  return std::nullopt;
}
