//===- DataFlow.cpp - Carries register types along the edges --------------===//
//
// A run starts at a head with the types saved there, and goes through the code
// until it leaves or meets the next head. A head whose types change is run
// again, in sweeps from the first to the last, until nothing changes.
//
//===----------------------------------------------------------------------===//

#include "MethodVerifier.h"

using namespace dexmlir;
using namespace dexmlir::dex;

std::optional<Rejection>
MethodVerifier::verify(const Method *method, const CodeItem &code,
                       MutableArrayRef<InstructionFacts> facts) {
  casts.clear();
  if ((rejection = checkStructure(code, facts)))
    return rejection;
  this->method = method;
  this->code = &code;
  this->facts = facts;
  cache = method->parent->dexCache;
  known = &cache->getTable().getKnownTypes();
  pc = 0;
  mergedHandlers = nullptr;

  findHeads();
  setParameters();
  flowTo(0);
  for (int index = 0; index >= 0 && !rejection;) {
    pending.reset(index);
    runFrom(index);
    index = pending.find_next(index);
    if (index < 0)
      index = pending.find_first();
  }
  return rejection;
}

void MethodVerifier::reject(const Twine &reason) {
  if (!rejection)
    rejection = Rejection{pc, reason.str()};
}

void MethodVerifier::findHeads() {
  heads.clear();
  savedLines.clear();
  headIndexes.resize_for_overwrite(facts.size());
  for (uint32_t at = 0; at < facts.size(); ++at)
    if (!at || facts[at].isTarget) {
      headIndexes[at] = heads.size();
      heads.push_back({at});
    }
  pending.clear();
  pending.resize(heads.size());
}

void MethodVerifier::setParameters() {
  line.assign(getExceptionSlot() + 1, RegisterType::Undefined);
  line[getExceptionSlot()] = RegisterType::Conflict;
  line[getThisSlot()] = RegisterType::Int;

  unsigned width = !method->isStatic();
  for (const JavaType *parameter : method->prototype->parameters)
    width += getWidth(parameter->getKind());
  if (width != code->numIns)
    return reject("the parameters take " + Twine(width) + " registers, not " +
                  Twine(code->numIns));

  unsigned reg = code->numRegisters - width;
  if (!method->isStatic()) {
    line[reg] = RegisterType::reference(method->owner, true);
    if (method->isConstructor() && !method->parent->isObject()) {
      line[reg] = RegisterType::uninitialized(RegisterType::kThisPc);
      line[getThisSlot()] = RegisterType::Conflict;
    }
    ++reg;
  }
  for (const JavaType *parameter : method->prototype->parameters) {
    define(reg, RegisterType::of(parameter));
    reg += getWidth(parameter->getKind());
  }
}

void MethodVerifier::runFrom(unsigned headIndex) {
  const Head &head = heads[headIndex];
  std::copy_n(&savedLines[head.start], line.size(), line.begin());
  pc = head.pc;
  result = RegisterType::Undefined;
  exception = std::exchange(line[getExceptionSlot()], RegisterType::Conflict);
  previous = beforePrevious = nullptr;
  mergedHandlers = nullptr;
  if (!facts[pc].isInstruction)
    return reject("the method starts with data");

  while (true) {
    const uint16_t *units = &code->units[pc];
    Instruction instruction = decode(units);
    if (code->numTries && instruction.is(Throws))
      followHandlers();
    apply(instruction);
    if (instruction.is(Branches) || instruction.is(Switches))
      followBranches(instruction);
    if (rejection || !instruction.is(Continues))
      return;

    uint32_t next = pc + instruction.size;
    if (next == facts.size() || !facts[next].isInstruction)
      return reject("control runs off the end of the code");
    if (facts[next].isTarget)
      return flowTo(next);
    pc = next;
    exception = RegisterType::Conflict;
    beforePrevious = std::exchange(previous, units);
  }
}

void MethodVerifier::followBranches(const Instruction &instruction) {
  uint32_t target = pc + instruction.offset;
  if (instruction.is(Switches)) {
    SwitchPayload cases = *SwitchPayload::read(code->units, target);
    for (unsigned index = 0; index < cases.size(); ++index)
      flowTo(pc + cases.getOffset(index));
  } else if ((instruction.opcode == Opcode::IfEqz ||
              instruction.opcode == Opcode::IfNez) &&
             previous && Opcode(*previous & 0xff) == Opcode::InstanceOf) {
    followTest(instruction);
  } else {
    flowTo(target);
  }
}

/// Dexers leave out the cast on the side where an `instance-of` holds, both for
/// the tested register and for one that it was just copied from.
void MethodVerifier::followTest(const Instruction &test) {
  Instruction instanceOf = decode(previous);
  SmallVector<std::pair<unsigned, RegisterType>, 2> tested;
  if (instanceOf.a == test.a && instanceOf.b != test.a) {
    tested.emplace_back(instanceOf.b, line[instanceOf.b]);
    Instruction move = beforePrevious ? decode(beforePrevious) : Instruction();
    if (getSemantics(move.opcode).family == Family::Move &&
        move.a == instanceOf.b && move.b != test.a)
      tested.emplace_back(move.b, line[move.b]);
  }

  auto assume = [&](bool holds) {
    for (auto [reg, type] : tested)
      set(reg, holds ? type.narrowTo(cache->getType(instanceOf.index)) : type);
  };
  assume(test.opcode == Opcode::IfNez);
  flowTo(pc + test.offset);
  assume(test.opcode == Opcode::IfEqz);
}

void MethodVerifier::followHandlers() {
  const TryItem *item = code->findTry(pc);
  if (!item)
    return;
  if (mergedHandlers &&
      mergedHandlers->handlersOffset == item->handlersOffset) {
    for (const Handler &handler : handlers)
      for (unsigned slot : changedSlots)
        mergeInto(headIndexes[handler.pc], slot);
  } else {
    code->readHandlers(*item, handlers);
    for (const Handler &handler : handlers) {
      const JavaType *caught = handler.isCatchAll()
                                   ? known->throwable
                                   : cache->getType(handler.typeIndex);
      if (caught->getKind() != Kind::Reference ||
          !mayAssign(caught, known->throwable))
        return reject("a handler catches " + caught->getPrettyName() +
                      ", which is not a Throwable");
      line[getExceptionSlot()] = RegisterType::reference(caught, true);
      flowTo(handler.pc);
    }
    line[getExceptionSlot()] = RegisterType::Conflict;
    mergedHandlers = item;
  }
  changedSlots.clear();
}

void MethodVerifier::flowTo(uint32_t target) {
  unsigned index = headIndexes[target];
  if (heads[index].start == Head::kUnreached) {
    heads[index].start = savedLines.size();
    savedLines.append(line);
    pending.set(index);
    return;
  }
  const RegisterType *saved = &savedLines[heads[index].start];
  for (unsigned slot = 0, end = line.size(); slot < end; ++slot)
    if (saved[slot] != line[slot] && saved[slot] != RegisterType::Conflict)
      mergeInto(index, slot);
}

void MethodVerifier::mergeInto(unsigned headIndex, unsigned slot) {
  RegisterType &saved = savedLines[heads[headIndex].start + slot];
  RegisterType merged = RegisterType::merge(saved, line[slot]);
  if (merged != saved) {
    saved = merged;
    pending.set(headIndex);
  }
}
