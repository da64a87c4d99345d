//===- Expanders.cpp - The longer expansions ------------------------------===//

#include "Expansion.h"
#include "dexmlir/Dialect/HGraph/Analysis/ReferenceTypes.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

/// Half-way cases round up. Adding 0.5 first would be inexact.
Value expanders::roundToInteger(Expansion &call) {
  Kind from = getKind(call[0]), to = call.getPrototype().result->getKind();
  Value half = call.real(call[0], 0.5);
  Value floor = call.intrinsic(Intrinsic::Floor, from, call[0]);
  Value fraction = call.compute(OpKind::Sub, call[0], floor);
  Value whole = call.builder.convert(floor, to);
  return call.compute(OpKind::Add, whole,
                      call.builder.select(Condition::GE, fraction, half,
                                          call.constant(whole, 1),
                                          call.constant(whole, 0)));
}

Value expanders::compareAndExchange(Expansion &call) {
  Builder &builder = call.builder;
  Value base = call[1], offset = call[2], expected = call[3];
  Block *retry = call.createBlock();
  builder.jump(retry);
  builder.atEnd(retry);
  Value found =
      call.unsafeGet(getKind(expected), base, offset, Ordering::Volatile);
  call.returnIf(Condition::NE, found, expected, found);
  Value isSet = builder.create<CompareAndSetOp>(
      builder.getType(Kind::Int), {base, offset, expected, call[4]});
  call.branchIf(Condition::EQ, isSet, builder.getInt(0), retry);
  return expected;
}

Value expanders::checkIndex(Expansion &call) {
  call.throwIf(Condition::LT, call[1], call.constant(call[1], 0));
  call.throwIf(Condition::UGE, call[0], call[1]);
  return call[0];
}

Value expanders::getReferent(Expansion &call) {
  // The collector clears it, so no two reads of it are the same.
  Value offset =
      call.builder.getConstant(Kind::Long, call.getField("referent")->offset);
  return call.unsafeGet(Kind::Reference, call[0], offset, Ordering::Acquire);
}

/// The arguments are those of System.arraycopy, and are known to be good.
static void copyPrimitives(Expansion &call, Kind element,
                           ValueRange arguments) {
  auto getSize = [&](Value count) {
    return call.compute(OpKind::Shl, call.builder.convert(count, Kind::Long),
                        abi::getSizeLog2(element));
  };
  auto getOffset = [&](Value index) {
    return call.compute(OpKind::Add, getSize(index),
                        abi::getArrayDataOffset(element));
  };
  call.intrinsic(Intrinsic::CopyMemory, Kind::Void,
                 {arguments[0], getOffset(arguments[1]), arguments[2],
                  getOffset(arguments[3]), getSize(arguments[4])});
}

static bool holdsPrimitives(const Class *array) {
  return array && array->isArray() && array->component->isPrimitive();
}

Value expanders::copyArray(Expansion &call) {
  Builder &builder = call.builder;
  Value zero = builder.getInt(0), count = call[4];
  ReferenceTypes types(builder.getMethod());
  const Class *array = types.get(call[0]).bound;
  if (!holdsPrimitives(array) || types.get(call[2]).bound != array) {
    call.fallBackIf(
        Condition::EQ,
        call.intrinsic(Intrinsic::TryArrayCopy, Kind::Int, call.getArguments()),
        zero);
    return {};
  }

  // The optimizer can remove most of these tests.
  Value signs = call.compute(OpKind::Or, call[1], call[3]);
  call.throwIf(Condition::LT, call.compute(OpKind::Or, signs, count), zero);
  for (unsigned side : {0, 2}) {
    call.throwIf(Condition::EQ, call[side], builder.getNull());
    Value end = call.compute(OpKind::Add, call[side + 1], count);
    call.throwIf(Condition::UGT, end, builder.arrayLength(call[side]));
  }
  copyPrimitives(call, array->component->type->getKind(), call.getArguments());
  return {};
}

Value expanders::cloneArray(Expansion &call) {
  Builder &builder = call.builder;
  Value array = call[0], zero = builder.getInt(0);
  const Class &named = call.getOwner();
  Value arrayClass = named.isExact() ? builder.loadClass(named.type)
                                     : builder.compute(OpKind::ClassOf, array);
  Value length = builder.arrayLength(array);
  Value copy = call.mayThrow(OpKind::NewArray, {arrayClass, length});
  Value arguments[] = {array, zero, copy, zero, length};
  if (holdsPrimitives(&named))
    copyPrimitives(call, named.component->type->getKind(), ArrayRef(arguments));
  else
    call.intrinsic(Intrinsic::TryArrayCopy, Kind::Int, ArrayRef(arguments));
  return copy;
}

//===----------------------------------------------------------------------===//
// Strings: `value` has a byte for each character, or two if `coder` is 1.
//===----------------------------------------------------------------------===//

static Value loadField(Expansion &call, Value string, StringRef name) {
  return call.builder.fieldGet(string, call.getField(name));
}

Value expanders::stringLength(Expansion &call) {
  Value size = call.builder.arrayLength(loadField(call, call[0], "value"));
  return call.compute(OpKind::Shr, size, loadField(call, call[0], "coder"));
}

Value expanders::stringCharAt(Expansion &call) {
  Builder &builder = call.builder;
  Value index = call[1];
  Value bytes = loadField(call, call[0], "value");
  Value coder = loadField(call, call[0], "coder");
  // The same as length(), so that a loop up to that needs no test here.
  call.throwIf(Condition::UGE, index,
               call.compute(OpKind::Shr, builder.arrayLength(bytes), coder));
  Block *wide = call.createBlock();
  call.branchIf(Condition::NE, coder, builder.getInt(0), wide);
  setWeights(*wide->user_begin(), {1, kUsualWeight});
  call.yield(call.compute(OpKind::And,
                          builder.arrayGet(Kind::Byte, bytes, index), 0xff));
  builder.atEnd(wide);
  return call.intrinsic(Intrinsic::GetChar, Kind::Int, {bytes, index});
}

Value expanders::stringFromBytes(Expansion &call) {
  call.builder.fieldSet(call[0], call.getField("value"), call[1]);
  call.builder.fieldSet(call[0], call.getField("coder"), call[2]);
  call.builder.create(OpKind::ConstructorFence, nullptr, call[0]);
  return {};
}

Value expanders::stringFromString(Expansion &call) {
  call.throwIf(Condition::EQ, call[1], call.builder.getNull());
  for (StringRef name : {"value", "coder"})
    call.builder.fieldSet(call[0], call.getField(name),
                          loadField(call, call[1], name));
  call.builder.create(OpKind::ConstructorFence, nullptr, call[0]);
  return {};
}

/// Compares whole words. The first holds the length, and the last may end with
/// padding, which is shifted out.
Value expanders::bytesEqual(Expansion &call) {
  constexpr int64_t kWord = abi::kObjectAlignment;
  Builder &builder = call.builder;
  Value end = call.compute(
      OpKind::Add, builder.convert(builder.arrayLength(call[0]), Kind::Long),
      abi::getArrayDataOffset(Kind::Byte));
  Value zero = call.constant(end, 0);

  Block *loop = call.createBlock(), *last = call.createBlock();
  Value offset = loop->addArgument(end.getType(), end.getLoc());
  builder.jump(loop, call.constant(end, offsetof(abi::Array, length)));
  builder.atEnd(loop);
  Value lhs = call.unsafeGet(Kind::Long, call[0], offset);
  Value difference = call.compute(OpKind::Xor, lhs,
                                  call.unsafeGet(Kind::Long, call[1], offset));
  Value next = call.compute(OpKind::Add, offset, kWord);
  call.branchIf(Condition::GE, next, end, last);
  call.returnIf(Condition::NE, difference, zero, builder.getInt(0));
  builder.jump(loop, next);

  builder.atEnd(last);
  Value padding =
      builder.convert(call.compute(OpKind::Sub, next, end), Kind::Int);
  return call.test(Condition::EQ,
                   call.compute(OpKind::Shl, difference,
                                call.compute(OpKind::Shl, padding, 3)),
                   zero);
}
