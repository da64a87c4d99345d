//===- Heap.cpp - Allocation, loads and stores ----------------------------===//

#include "Generator.h"
#include "dexmlir/Dialect/HGraph/IR/Intrinsics.h"
#include "llvm/Support/Endian.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::target;
using abi::EntryPoint;

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

/// Whether the sum is only the index of the access that comes next.
bool Generator::foldsIntoAddress(Operation *add) const {
  constexpr unsigned kOffsetBits = 24;
  Operation *user =
      masm.readsMemoryOperands() ? getImmediateUser(add) : nullptr;
  return isa_and_nonnull<ArrayGetOp, ArraySetOp, UnsafeGetOp, UnsafeSetOp,
                         VectorGetOp, VectorSetOp>(user) &&
         add->use_begin()->getOperandNumber() == 1 &&
         getAllocation(add).getOperand(0).isRegister() &&
         llvm::isInt<kOffsetBits>(
             getConstant(add->getOperand(1)).value_or(INT64_MAX));
}

/// Adds the op's second operand to an address.
Operand Generator::addIndex(Operation *op, const Operand &memory,
                            unsigned shift) {
  if (!foldedOp)
    return memory.indexed(getInput(op, 1), shift);
  Operand sum = memory.indexed(getInput(foldedOp, 0), shift)
                    .indexed(imm(*getConstant(foldedOp->getOperand(1))), shift);
  // Without its offset, an index may be negative.
  sum.wraps = getKind(op->getOperand(1)) == Kind::Int;
  return sum;
}

/// How far into its array the value points.
static int64_t getInnerOffset(Value array) {
  Operation *op = array.getDefiningOp();
  bool isInner = op && getOpKind(op) == OpKind::Intrinsic &&
                 IntrinsicOp(op).getIntrinsic() == Intrinsic::ArrayData;
  return isInner ? *getConstant(op->getOperand(1)) : 0;
}

Generator::Access Generator::getAccess(Operation *op) {
  Operand object = at(getInput(op, 0));
  auto offsetBy = [&](int64_t bytes) { return object.indexed(imm(bytes)); };
  auto getElement = [&](Kind kind) {
    int64_t data =
        abi::getArrayDataOffset(kind) - getInnerOffset(op->getOperand(0));
    return Access{addIndex(op, offsetBy(data), abi::getSizeLog2(kind)), kind};
  };
  auto getField = [&](const FieldRef *name) {
    const Field *field = name->resolve();
    if (!field) {
      reportUnresolved(op, name->str());
      return Access{object, name->getKind()};
    }
    return Access{offsetBy(field->offset), name->getKind(),
                  field->isVolatile() ? Ordering::Volatile : Ordering::Plain};
  };
  auto getUnsafe = [&](Kind kind, Ordering ordering) {
    return Access{addIndex(op, object, 0), kind, ordering};
  };

  switch (getOpKind(op)) {
  case OpKind::ClassOf:
    return {offsetBy(offsetof(abi::Object, type)), Kind::Reference};
  case OpKind::ArrayLength:
    return {offsetBy(offsetof(abi::Array, length)), Kind::Int};
  case OpKind::ArrayGet:
    return getElement(cast<ArrayGetOp>(op).getKind());
  case OpKind::ArraySet:
    return getElement(cast<ArraySetOp>(op).getKind());
  case OpKind::VectorGet:
    return getElement(cast<VectorGetOp>(op).getKind());
  case OpKind::VectorSet:
    return getElement(cast<VectorSetOp>(op).getKind());
  case OpKind::Intrinsic:
    return getElement(Kind::Char);
  case OpKind::FieldGet:
    return getField(cast<FieldGetOp>(op).getField());
  case OpKind::FieldSet:
    return getField(cast<FieldSetOp>(op).getField());
  case OpKind::UnsafeGet:
    return getUnsafe(cast<UnsafeGetOp>(op).getKind(),
                     cast<UnsafeGetOp>(op).getOrdering());
  case OpKind::UnsafeSet:
    return getUnsafe(cast<UnsafeSetOp>(op).getKind(),
                     cast<UnsafeSetOp>(op).getOrdering());
  default:
    return getUnsafe(getKind(op->getOperand(2)), Ordering::Volatile);
  }
}

/// Whether the next instruction can read the memory in place of this load.
bool Generator::foldsIntoUser(Operation *op, Kind kind) const {
  Operation *user = masm.readsMemoryOperands() ? getImmediateUser(op) : nullptr;
  if (!user || user->getNumOperands() < 2)
    return false;
  if (abi::getSize(kind) < sizeof(int32_t))
    return abi::getSize(kind) == 1 && fusesWithTest(op);

  unsigned index = op->use_begin()->getOperandNumber();
  if (index > 1)
    return false;
  OpKind userKind = getOpKind(user);
  if (userKind == OpKind::If || userKind == OpKind::Select ||
      userKind == OpKind::BoundsCheck)
    return (index == 1 || userKind != OpKind::BoundsCheck) &&
           !getAllocation(user).getOperand(1 - index).isStack();
  if (userKind < OpKind::Add || userKind > OpKind::Max)
    return false;
  Place other = getAllocation(user).getOperand(1 - index);
  if (userKind == OpKind::And && fusesWithTest(user))
    return false;
  return (index == 1 || hasFlag(user, Commutes)) && other.isRegister() &&
         masm.readsMemoryOperand(userKind, kind, getResult(user),
                                 getOperand(other));
}

/// The store in `x = x op y`, if the op and the store come right after the
/// load.
Operation *Generator::findStoreBack(Operation *load, Kind kind) const {
  if (!masm.readsMemoryOperands() || (kind != Kind::Int && kind != Kind::Long))
    return nullptr;
  Operation *change = getImmediateUser(load);
  if (!isa_and_nonnull<AddOp, SubOp, AndOp, OrOp, XorOp>(change) ||
      (change->getOperand(0) != load->getResult(0) &&
       !hasFlag(change, Commutes)))
    return nullptr;
  Operation *store = getImmediateUser(change);
  if (!store ||
      !llvm::equal(load->getOperands(), store->getOperands().drop_back()))
    return nullptr;
  if (auto set = dyn_cast<FieldSetOp>(store))
    return isa<FieldGetOp>(load) &&
                   set.getField()->resolve() ==
                       cast<FieldGetOp>(load).getField()->resolve()
               ? store
               : nullptr;
  auto set = dyn_cast<ArraySetOp>(store);
  return set && isa<ArrayGetOp>(load) && set.getKind() == kind ? store
                                                               : nullptr;
}

/// Whether the op clears all but the bits of a value of this kind.
static bool dropsSign(Operation *op, Kind kind) {
  if (auto convert = dyn_cast_or_null<ConvertOp>(op))
    return kind == Kind::Short && convert.getKind() == Kind::Char;
  return isa_and_nonnull<AndOp>(op) &&
         getConstant(op->getOperand(1)) ==
             (kind == Kind::Byte ? UINT8_MAX : UINT16_MAX);
}

void Generator::emitLoad(Operation *op) {
  Access access = getAccess(op);
  absorbNullCheck(access.memory);
  foldedOp = nullptr;
  bool isPlain = access.ordering == Ordering::Plain;
  if (isPlain && (emittedUpTo = findStoreBack(op, access.kind))) {
    OpOperand &use = *op->use_begin();
    masm.update(getOpKind(use.getOwner()), access.kind, access.memory,
                getInput(use.getOwner(), 1 - use.getOperandNumber()));
  } else if (isPlain && foldsIntoUser(op, access.kind)) {
    foldedOp = op;
    foldedLoad = access;
  } else if ((access.kind == Kind::Byte || access.kind == Kind::Short) &&
             dropsSign(getImmediateUser(op), access.kind)) {
    emittedUpTo = *op->user_begin();
    masm.load(access.kind == Kind::Byte ? Kind::Boolean : Kind::Char,
              getResult(emittedUpTo), access.memory, access.ordering);
  } else {
    masm.load(access.kind, getResult(op), access.memory, access.ordering);
  }
}

void Generator::emitWriteBarrier(Operation *op, Operand memory) {
  // Null, classes and string literals are not in the heap.
  Value value = op->getOperands().back();
  if (!isReference(value) || getConstantLike(value))
    return;
  Operand address = scratch;
  if (getOpKind(op) != OpKind::FieldSet) {
    masm.getAddress(Kind::Int, scratch, memory);
  } else {
    if (std::exchange(markedObject, op->getOperand(0)) == op->getOperand(0))
      return;
    address = getInput(op, 0);
  }
  masm.compute(OpKind::UShr, Kind::Int, scratch, address, imm(abi::kCardShift));
  masm.move(Kind::Byte,
            at(masm.getLabel(symbols::CardTable())).indexed(scratch),
            imm(abi::kDirtyCard));
}

void Generator::emitStore(Operation *op) {
  Access access = getAccess(op);
  absorbNullCheck(access.memory);
  masm.store(access.kind, access.memory, getInput(op, op->getNumOperands() - 1),
             access.ordering);
  access.memory.mayFault = false;
  emitWriteBarrier(op, access.memory);
}

void Generator::emitAtomic(Operation *op) {
  Access access = getAccess(op);
  // The result may destroy the address, and no collection can come between.
  emitWriteBarrier(op, access.memory);
  if (getOpKind(op) == OpKind::CompareAndSet)
    masm.compareAndSet(access.kind, getResult(op), access.memory,
                       getInput(op, 2), getInput(op, 3));
  else
    masm.getAndUpdate(getOpKind(op), access.kind, getResult(op), access.memory,
                      getInput(op, 2));
}

void Generator::emitFillArray(FillArrayOp op) {
  constexpr size_t kMostImmediateBytes = 32;
  constexpr int64_t kWord = sizeof(uint64_t);
  ArrayRef<uint8_t> data = op.getData().bytes;
  Operand elements = at(getInput(op, 0), abi::getArrayDataOffset(op.getKind()));

  size_t done = 0;
  if (data.size() > kMostImmediateBytes) {
    done = llvm::alignDown(data.size(), kWord);
    Operand source = at(masm.getLiteral(data.take_front(done), kWord));
    masm.move(Kind::Int, scratch, imm(done - kWord));
    Label loop = masm.here();
    masm.move(Kind::Double, convention.floatScratch, source.indexed(scratch));
    masm.move(Kind::Double, elements.indexed(scratch), convention.floatScratch);
    masm.compute(OpKind::Sub, Kind::Int, scratch, scratch, imm(kWord));
    masm.branch({Condition::GE, Kind::Int, scratch, imm(0)}, loop);
  }
  for (Kind kind : {Kind::Int, Kind::Short, Kind::Byte}) {
    for (size_t size = abi::getSize(kind); done + size <= data.size();
         done += size) {
      std::array<uint8_t, sizeof(int32_t)> word = {};
      llvm::copy(data.slice(done, size), word.begin());
      masm.move(kind, elements.indexed(imm(done)),
                imm(int32_t(llvm::support::endian::read32le(word.data()))));
    }
  }
}

//===----------------------------------------------------------------------===//
// Allocation
//===----------------------------------------------------------------------===//

/// The result is the thread's allocation top, and scratch the object's end.
void Generator::claimAllocation(const RuntimeCall &call, Label ifFull) {
  masm.branch({Condition::UGT, Kind::Long, scratch,
               getThreadField(offsetof(abi::Thread, allocationEnd))},
              ifFull);
  masm.move(Kind::Long, getThreadField(offsetof(abi::Thread, allocationTop)),
            scratch);
  masm.move(Kind::Reference, at(call.result, offsetof(abi::Object, type)),
            call.first);
}

/// Whether the new object meets its constructor's fence before it can escape.
static bool isFencedSoon(Operation *allocation) {
  constexpr unsigned kFarthest = 32;
  Operation *op = allocation;
  for (unsigned steps = 0; steps < kFarthest; ++steps) {
    op = op->getNextNode();
    OpKind kind = getOpKind(op);
    if (kind == OpKind::ConstructorFence)
      return true;
    bool isHarmless = kind == OpKind::FieldSet
                          ? op->getOperand(0) == allocation->getResult(0)
                          : hasFlag(op, NoEffect) || kind == OpKind::FieldGet ||
                                kind == OpKind::ParallelMove;
    if (!isHarmless || hasFlag(op, EndsBlock))
      break;
  }
  return false;
}

void Generator::emitNewInstance(Operation *op) {
  Register result = getResult(op);
  RuntimeCall call = {EntryPoint::NewInstance, getInput(op, 0), {}, result};
  const Class *known = getKnownClass(op->getOperand(0));
  if (isRare || !known || (known->flags & abi::IsFinalizable))
    return callRuntime(op, call);

  Label done = masm.createLabel();
  masm.move(Kind::Long, result,
            getThreadField(offsetof(abi::Thread, allocationTop)));
  masm.compute(OpKind::Add, Kind::Long, scratch, result,
               imm(llvm::alignTo(known->instanceSize, abi::kObjectAlignment)));
  claimAllocation(call, addSlowPath(op, call, done));
  if (masm.reordersStores() && !isFencedSoon(op))
    masm.publish();
  masm.bind(done);
}

void Generator::emitNewArray(Operation *op) {
  Register result = getResult(op);
  Operand length = getInput(op, 1);
  RuntimeCall call = {EntryPoint::NewArray, getInput(op, 0), length, result};
  const Class *known = getKnownClass(op->getOperand(0));
  constexpr unsigned kInlineLengthBits = 16;
  // The class of another array, as in a clone, is mostly that of references.
  bool isCopy = op->getOperand(0).getDefiningOp<ClassOfOp>() != nullptr;
  if (isRare || !(known ? known->isArray() : isCopy) ||
      (length.isNumber() && !llvm::isUInt<kInlineLengthBits>(length.value)))
    return callRuntime(op, call);

  // A negative length counts as 2^31 or more, for which no thread has room.
  constexpr int64_t kAlignment = abi::kObjectAlignment;
  Kind element = known ? known->component->type->getKind() : Kind::Reference;
  Operand end = at(result, abi::getArrayDataOffset(element))
                    .indexed(length, abi::getSizeLog2(element));
  bool needsRounding = length.isRegister() && !abi::isWide(element);
  end.value = needsRounding ? end.value + kAlignment - 1
                            : llvm::alignTo(end.value, kAlignment);
  Label done = masm.createLabel(), slow = addSlowPath(op, call, done);
  if (!known)
    masm.branch({Condition::NE, Kind::Byte,
                 at(call.first, offsetof(abi::Class, elementKind)),
                 imm(unsigned(element))},
                slow);
  masm.move(Kind::Long, result,
            getThreadField(offsetof(abi::Thread, allocationTop)));
  masm.getAddress(Kind::Long, scratch, end);
  if (needsRounding)
    masm.compute(OpKind::And, Kind::Long, scratch, scratch, imm(-kAlignment));
  claimAllocation(call, slow);
  masm.move(Kind::Int, at(result, offsetof(abi::Array, length)), length);
  masm.publish();
  masm.bind(done);
}
