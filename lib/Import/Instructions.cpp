//===- Instructions.cpp - Moves, branches and arithmetic ------------------===//

#include "MethodImporter.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using dex::Family;

void MethodImporter::importInstruction(const Instruction &instruction) {
  const Semantics &semantics = dex::getSemantics(instruction.opcode);
  unsigned a = instruction.a, b = instruction.b;
  Kind kind = semantics.kind;

  switch (semantics.family) {
  case Family::Nop:
  // The edge into the handler has stored the exception.
  case Family::MoveException:
    return;
  case Family::Move:
    return importMove(instruction);
  case Family::MoveResult:
    return store(a, result);
  case Family::Return:
    return importReturn(instruction);
  case Family::Const:
    return store(a, builder->getConstant(kind, instruction.literal));
  case Family::ConstString:
    return store(a,
                 builder->loadString(code->file->getString(instruction.index)));
  case Family::ConstClass:
    if (Value cls = getClass(cache->getType(instruction.index)))
      store(a, cls);
    return;
  case Family::ConstDynamic:
  case Family::InvokeCustom:
    return fail(LinkageError::BootstrapMethod,
                Twine(dex::getMnemonic(instruction.opcode)) +
                    " is not supported: convert the program with desugaring");
  case Family::Monitor:
    emitThrowing(instruction.opcode == dex::Opcode::MonitorEnter
                     ? OpKind::MonitorEnter
                     : OpKind::MonitorExit,
                 nullptr, loadObject(a));
    return;
  case Family::CheckCast:
    return importCheckCast(instruction);
  case Family::InstanceOf:
    return importInstanceOf(instruction);
  case Family::NewInstance:
    return importNewInstance(instruction);
  case Family::NewArray:
    if (Value array =
            emitNewArray(cache->getType(instruction.index), load(b, Kind::Int)))
      store(a, array);
    return;
  case Family::FilledNewArray:
    return importFilledNewArray(instruction);
  case Family::FillArrayData:
    return importFillArrayData(instruction);
  case Family::ArrayLength:
    return store(a, builder->arrayLength(loadObject(b)));
  case Family::ArrayGet:
  case Family::ArrayPut:
    return importArrayAccess(instruction, semantics.family == Family::ArrayPut);
  case Family::Throw:
    return emitThrow(load(a, Kind::Reference));
  case Family::Goto:
    builder->jump(getTarget(pc + instruction.offset));
    return;
  case Family::Switch:
    return importSwitch(instruction);
  case Family::If:
  case Family::IfZero:
    return importIf(instruction, semantics);
  case Family::InstanceGet:
  case Family::InstancePut:
    return importFieldAccess(instruction, /*isStatic=*/false,
                             semantics.family == Family::InstancePut);
  case Family::StaticGet:
  case Family::StaticPut:
    return importFieldAccess(instruction, /*isStatic=*/true,
                             semantics.family == Family::StaticPut);
  case Family::Invoke:
    return importInvoke(instruction, semantics.getCallKind());
  case Family::InvokePolymorphic:
    return importPolymorphicCall(instruction);
  case Family::Compare:
    return importCompare(instruction, semantics);
  case Family::Negate:
    return store(a, builder->compute(OpKind::Neg, load(b, kind)));
  case Family::Not:
    return store(a, builder->compute(OpKind::Not, load(b, kind)));
  case Family::Convert:
    return store(a,
                 builder->convert(load(b, kind), semantics.getConvertedKind()));
  case Family::Binary:
  case Family::BinaryInPlace:
  case Family::BinaryLiteral:
    return importBinary(instruction, semantics);
  }
}

void MethodImporter::importMove(const Instruction &instruction) {
  // A copy that can never be used must still end the old value's life.
  Kind kind = getFacts().kind;
  store(instruction.a,
        kind == Kind::Void ? builder->getInt(0) : load(instruction.b, kind));
}

static bool hasFinalInstanceField(const Class *cls) {
  return llvm::any_of(cls->fields, [](const Field &field) {
    return field.isFinal() && !field.isStatic();
  });
}

void MethodImporter::importReturn(const Instruction &instruction) {
  if (method->isConstructor() && !method->isStatic() &&
      hasFinalInstanceField(method->parent))
    builder->create(OpKind::ConstructorFence, nullptr,
                    Value(builder->getMethod().getEntryBlock().getArgument(0)));
  Kind kind = method->prototype->result->getKind();
  if (kind == Kind::Void)
    builder->create(OpKind::Return, nullptr, {});
  else
    builder->create(OpKind::Return, nullptr, load(instruction.a, kind));
}

void MethodImporter::importIf(const Instruction &instruction,
                              const Semantics &semantics) {
  constexpr Condition conditions[] = {Condition::EQ, Condition::NE,
                                      Condition::LT, Condition::GE,
                                      Condition::GT, Condition::LE};
  Kind kind = getFacts().kind;
  Value lhs = load(instruction.a, kind);
  Value rhs = semantics.family == Family::If ? load(instruction.b, kind)
                                             : builder->getConstant(kind, 0);
  fallThrough(pc + instruction.size, [&](Block *next) {
    profileBranch(builder->branch(conditions[unsigned(semantics.getTest())],
                                  lhs, rhs, getTarget(pc + instruction.offset),
                                  next));
  });
}

void MethodImporter::importSwitch(const Instruction &instruction) {
  auto cases = *dex::SwitchPayload::read(code->units, pc + instruction.offset);
  SmallVector<int32_t, 16> keys;
  SmallVector<Block *, 16> successors = {nullptr};
  for (unsigned index = 0; index < cases.size(); ++index) {
    // A packed table fills its gaps with the default.
    int32_t offset = cases.getOffset(index);
    if (offset == instruction.size)
      continue;
    mayLoop |= offset <= 0;
    keys.push_back(cases.getKey(index));
    successors.push_back(getTarget(pc + offset));
  }
  if (keys.empty())
    return;

  Value value = load(instruction.a, Kind::Int);
  fallThrough(pc + instruction.size, [&](Block *next) {
    successors.front() = next;
    auto table = builder->create<SwitchOp>(nullptr, value, successors);
    table.setKeys(keys);
    profileBranch(table);
  });
}

void MethodImporter::importCompare(const Instruction &instruction,
                                   const Semantics &semantics) {
  auto compare = builder->create<CompareOp>(
      getType(Kind::Int), {load(instruction.b, semantics.kind),
                           load(instruction.c, semantics.kind)});
  compare.setNanGreater(semantics.isNanGreater());
  store(instruction.a, compare);
}

void MethodImporter::importBinary(const Instruction &instruction,
                                  const Semantics &semantics) {
  constexpr OpKind operators[] = {OpKind::Add, OpKind::Sub, OpKind::Mul,
                                  OpKind::Div, OpKind::Rem, OpKind::And,
                                  OpKind::Or,  OpKind::Xor, OpKind::Shl,
                                  OpKind::Shr, OpKind::UShr};
  OpKind op = operators[unsigned(semantics.getOperator())];
  bool isInPlace = semantics.family == Family::BinaryInPlace;
  Value lhs = load(isInPlace ? instruction.a : instruction.b, semantics.kind);
  Value rhs;
  if (semantics.family == Family::BinaryLiteral) {
    rhs = builder->getInt(instruction.literal);
    if (op == OpKind::Sub)
      std::swap(lhs, rhs);
  } else {
    rhs = load(isInPlace ? instruction.b : instruction.c,
               semantics.getRightKind());
  }

  if (instruction.is(dex::Throws) && getConstant(rhs).value_or(0) == 0)
    rhs = emitCheck(OpKind::DivZeroCheck, rhs);
  store(instruction.a, builder->compute(op, {lhs, rhs}));
}
