//===- Table.cpp - The library methods that are expanded ------------------===//

#include "Expansion.h"
#include "llvm/ADT/StringMap.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using namespace dexmlir::hgraph::expanders;

static Kind getResultKind(Expansion &call) {
  return call.getPrototype().result->getKind();
}

//===----------------------------------------------------------------------===//
// One op with the call's arguments
//===----------------------------------------------------------------------===//

template <OpKind Op, unsigned FirstArgument = 0>
static Value op(Expansion &call) {
  Operation *made = call.builder.create(
      Op, call.builder.getType(getResultKind(call)),
      SmallVector<Value>(call.getArguments().drop_front(FirstArgument)));
  return made->getNumResults() ? made->getResult(0) : Value();
}

template <Intrinsic Which, unsigned FirstArgument = 0>
static Value intrinsic(Expansion &call) {
  return call.intrinsic(Which, getResultKind(call),
                        call.getArguments().drop_front(FirstArgument));
}

/// The intrinsic gives `Failure`, and changes nothing that the call would not,
/// if it cannot do the work.
template <Intrinsic Which, int Failure = -1>
static Value attempt(Expansion &call) {
  Value result = call.intrinsic(Which, Kind::Int, call.getArguments());
  call.fallBackIf(Condition::EQ, result, call.builder.getInt(Failure));
  return getResultKind(call) == Kind::Void ? Value() : result;
}

//===----------------------------------------------------------------------===//
// Numbers
//===----------------------------------------------------------------------===//

static Value signum(Expansion &call) {
  return call.builder.create<CompareOp>(call.builder.getType(Kind::Int),
                                        {call[0], call.constant(call[0], 0)});
}

static Value highestOneBit(Expansion &call) {
  Value top = call.constant(call[0], getKind(call[0]) == Kind::Int ? INT32_MIN
                                                                   : INT64_MIN);
  Value zeros = call.intrinsic(Intrinsic::LeadingZeros, Kind::Int, call[0]);
  return call.compute(OpKind::And, call[0],
                      call.compute(OpKind::UShr, top, zeros));
}

static Value lowestOneBit(Expansion &call) {
  return call.compute(OpKind::And, call[0],
                      call.builder.compute(OpKind::Neg, call[0]));
}

static Value rotateLeft(Expansion &call) {
  return call.compute(OpKind::Ror, call[0],
                      call.builder.compute(OpKind::Neg, call[1]));
}

static Value reverseTwoBytes(Expansion &call) {
  return call.compute(
      getResultKind(call) == Kind::Short ? OpKind::Shr : OpKind::UShr,
      call.intrinsic(Intrinsic::ReverseBytes, Kind::Int, call[0]), 16);
}

static Value toCanonicalBits(Expansion &call) {
  Value bits = op<OpKind::Bitcast>(call);
  return call.builder.select(
      Condition::UGT, call[0], call[0],
      call.real(bits, std::numeric_limits<double>::quiet_NaN()), bits);
}

static Value isNaN(Expansion &call) {
  return call.test(Condition::UGT, call[0], call[0]);
}

template <Condition ToInfinity> static Value hasMagnitude(Expansion &call) {
  return call.test(ToInfinity, call.builder.compute(OpKind::Abs, call[0]),
                   call.real(call[0], std::numeric_limits<double>::infinity()));
}

//===----------------------------------------------------------------------===//
// Objects and Unsafe
//===----------------------------------------------------------------------===//

static Value isInstance(Expansion &call) {
  return call.builder.create<InstanceOfOp>(call.builder.getType(Kind::Int),
                                           {call[1], call[0]});
}

/// The base and the offset, after the Unsafe itself.
static std::pair<Value, Value> getLocation(Expansion &call) {
  if (isReference(call[1]))
    return {call[1], call[2]};
  return {call.builder.getNull(), call[1]};
}

template <Ordering Order> static Value get(Expansion &call) {
  auto [base, offset] = getLocation(call);
  Value value = call.unsafeGet(getResultKind(call), base, offset, Order);
  return getResultKind(call) == Kind::Boolean
             ? call.test(Condition::NE, value, call.constant(value, 0))
             : value;
}

template <Ordering Order> static Value put(Expansion &call) {
  auto [base, offset] = getLocation(call);
  auto set = call.builder.create<UnsafeSetOp>(
      nullptr, {base, offset, call.getArguments().back()});
  set.setKind(call.getPrototype().parameters.back()->getKind());
  set.setOrdering(Order);
  return {};
}

template <Ordering Order> static Value fence(Expansion &call) {
  call.builder.create<FenceOp>(nullptr, {}).setOrdering(Order);
  return {};
}

//===----------------------------------------------------------------------===//
// The table
//===----------------------------------------------------------------------===//

namespace {
/// It stands for one method with each of `types`, by descriptor letter. In the
/// names, `#` is that type's descriptor, `$` its name as in `getInt`, `%` its
/// box as in `Integer`; `@` is Object. Braces hold alternatives.
struct Row {
  StringRef owner, method, types;
  Expander expander;
};
} // namespace

static constexpr StringRef kBox = "java/lang/%", kMath = "java/lang/Math",
                           kMaths = "java/lang/{,Strict}Math",
                           kString = "java/lang/String",
                           kLatin1 = "java/lang/StringLatin1",
                           kUtf16 = "java/lang/StringUTF16",
                           kCoding = "java/lang/StringCoding",
                           kReference = "java/lang/ref/Reference",
                           kUnsafe = "{jdk/internal,sun}/misc/Unsafe";
static constexpr StringRef kAll = "ZBCSIJFDL";

// clang-format off
static constexpr Row kStaticMethods[] = {
  {kBox, "bitCount(#)I", "IJ", intrinsic<Intrinsic::BitCount>},
  {kBox, "compare(##)I", "IJ", op<OpKind::Compare>},
  {kBox, "highestOneBit(#)#", "IJ", highestOneBit},
  {kBox, "lowestOneBit(#)#", "IJ", lowestOneBit},
  {kBox, "numberOfLeadingZeros(#)I", "IJ", intrinsic<Intrinsic::LeadingZeros>},
  {kBox, "numberOfTrailingZeros(#)I", "IJ", intrinsic<Intrinsic::TrailingZeros>},
  {kBox, "reverse(#)#", "IJ", intrinsic<Intrinsic::ReverseBits>},
  {kBox, "reverseBytes(#)#", "IJ", intrinsic<Intrinsic::ReverseBytes>},
  {kBox, "reverseBytes(#)#", "CS", reverseTwoBytes},
  {kBox, "rotateLeft(#I)#", "IJ", rotateLeft},
  {kBox, "rotateRight(#I)#", "IJ", op<OpKind::Ror>},
  {kBox, "signum(#)I", "IJ", signum},
  {kBox, "{floatToRawIntBits(F)I,intBitsToFloat(I)F}", "F", op<OpKind::Bitcast>},
  {kBox, "{doubleToRawLongBits(D)J,longBitsToDouble(J)D}", "D", op<OpKind::Bitcast>},
  {kBox, "floatToIntBits(F)I", "F", toCanonicalBits},
  {kBox, "doubleToLongBits(D)J", "D", toCanonicalBits},
  {kBox, "isFinite(#)Z", "FD", hasMagnitude<Condition::LT>},
  {kBox, "isInfinite(#)Z", "FD", hasMagnitude<Condition::GE>},
  {kBox, "isNaN(#)Z", "FD", isNaN},

  {kMaths, "abs(#)#", "IJFD", op<OpKind::Abs>},
  {kMaths, "max(##)#", "IJFD", op<OpKind::Max>},
  {kMaths, "min(##)#", "IJFD", op<OpKind::Min>},
  {kMaths, "multiplyHigh(##)#", "J", intrinsic<Intrinsic::MultiplyHigh>},
  {kMaths, "fma(###)#", "FD", intrinsic<Intrinsic::Fma>},
  {kMaths, "round{(F)I,(D)J}", "D", roundToInteger},
  {kMaths, "sqrt(#)#", "D", intrinsic<Intrinsic::Sqrt>},
  {kMaths, "ceil(#)#", "D", intrinsic<Intrinsic::Ceil>},
  {kMaths, "floor(#)#", "D", intrinsic<Intrinsic::Floor>},
  {kMaths, "rint(#)#", "D", intrinsic<Intrinsic::Rint>},
  {kMaths, "acos(#)#", "D", intrinsic<Intrinsic::Acos>},
  {kMaths, "asin(#)#", "D", intrinsic<Intrinsic::Asin>},
  {kMaths, "atan(#)#", "D", intrinsic<Intrinsic::Atan>},
  {kMaths, "atan2(##)#", "D", intrinsic<Intrinsic::Atan2>},
  {kMaths, "cosh(#)#", "D", intrinsic<Intrinsic::Cosh>},
  {kMaths, "expm1(#)#", "D", intrinsic<Intrinsic::Expm1>},
  {kMaths, "log1p(#)#", "D", intrinsic<Intrinsic::Log1p>},
  {kMaths, "sinh(#)#", "D", intrinsic<Intrinsic::Sinh>},
  {kMaths, "tanh(#)#", "D", intrinsic<Intrinsic::Tanh>},
  {kMath, "cos(#)#", "D", intrinsic<Intrinsic::Cos>},
  {kMath, "exp(#)#", "D", intrinsic<Intrinsic::Exp>},
  {kMath, "log(#)#", "D", intrinsic<Intrinsic::Log>},
  {kMath, "log10(#)#", "D", intrinsic<Intrinsic::Log10>},
  {kMath, "pow(##)#", "D", intrinsic<Intrinsic::Pow>},
  {kMath, "sin(#)#", "D", intrinsic<Intrinsic::Sin>},
  {kMath, "tan(#)#", "D", intrinsic<Intrinsic::Tan>},

  {"java/lang/System", "arraycopy(#I#II)V", "L", copyArray},
  {"java/lang/System", "identityHashCode(#)I", "L", intrinsic<Intrinsic::IdentityHash>},
  {"java/lang/Thread", "currentThread()Ljava/lang/Thread;", "L", intrinsic<Intrinsic::CurrentThread>},
  {kReference, "reachabilityFence(#)V", "L", op<OpKind::KeepAlive>},
  {"java/util/Objects", "checkIndex(##)#", "IJ", checkIndex},
  {"jdk/internal/util/Preconditions", "checkIndex(##Ljava/util/function/BiFunction;)#", "IJ", checkIndex},
  {"jdk/internal/util/ArraysSupport", "vectorizedMismatch(#J#JII)I", "L", intrinsic<Intrinsic::Mismatch>},

  // What String and StringBuilder are made of. These classes are not public,
  // and their callers have checked whatever an `intrinsic` relies on.
  {"java/lang/String{Latin1,UTF16}", "equals([#[#)Z", "B", bytesEqual},
  {kLatin1, "compareTo([#[#)I", "B", intrinsic<Intrinsic::CompareBytes>},
  {kLatin1, "indexOfChar([#III)I", "B", intrinsic<Intrinsic::FindByte>},
  {kLatin1, "indexOf([#I[#II)I", "B", attempt<Intrinsic::TryFindBytes, -2>},
  {kLatin1, "inflate([BI[#II)V", "BC", attempt<Intrinsic::TryInflate>},
  {kUtf16, "compareTo([#[#)I", "B", intrinsic<Intrinsic::CompareChars>},
  {kUtf16, "indexOfChar([#III)I", "B", intrinsic<Intrinsic::FindChar>},
  {kUtf16, "compress([#I[BII)I", "BC", attempt<Intrinsic::TryCompress>},
  {kUtf16, "getChars([#II[CI)V", "B", attempt<Intrinsic::TryGetChars>},
  {kUtf16, "getChar([#I)C", "B", intrinsic<Intrinsic::GetChar>},
  {kUtf16, "putChar([#II)V", "B", intrinsic<Intrinsic::PutChar>},
  {kCoding, "hasNegatives([#II)Z", "B", attempt<Intrinsic::TryHasNegatives>},
  {kCoding, "implEncodeAsciiArray([CI[#II)I", "B", attempt<Intrinsic::TryEncodeAscii>},
};

static constexpr Row kInstanceMethods[] = {
  {"java/lang/Object", "getClass()Ljava/lang/Class;", "L", op<OpKind::ClassOf>},
  {"java/lang/Object", "hashCode()I", "L", intrinsic<Intrinsic::IdentityHash>},
  {"java/lang/Object", "clone()#", "L", cloneArray},
  {"java/lang/Class", "isInstance(#)Z", "L", isInstance},
  {kReference, "get()#", "L", getReferent},

  {kString, "<init>([BB)V", "B", stringFromBytes},
  {kString, "<init>(Ljava/lang/String;)V", "B", stringFromString},
  {kString, "charAt(I)C", "B", stringCharAt},
  {kString, "length()I", "B", stringLength},

  {kUnsafe, "get${,Unaligned}({@,}J)#", kAll, get<Ordering::Plain>},
  {kUnsafe, "get${Acquire,Opaque}(@J)#", kAll, get<Ordering::Acquire>},
  {kUnsafe, "get$Volatile(@J)#", kAll, get<Ordering::Volatile>},
  {kUnsafe, "put${,Unaligned}({@,}J#)V", kAll, put<Ordering::Plain>},
  {kUnsafe, "put{$Release,$Opaque,Ordered$}(@J#)V", kAll, put<Ordering::Release>},
  {kUnsafe, "put$Volatile(@J#)V", kAll, put<Ordering::Volatile>},
  {kUnsafe, "compareAnd{Set,Swap}$(@J##)Z", "IJL", op<OpKind::CompareAndSet, 1>},
  {kUnsafe, "weakCompareAndSet${,Plain,Acquire,Release}(@J##)Z", "IJL", op<OpKind::CompareAndSet, 1>},
  {kUnsafe, "compareAndExchange${,Acquire,Release}(@J##)#", "IJL", compareAndExchange},
  {kUnsafe, "getAndAdd${,Acquire,Release}(@J#)#", "IJ", op<OpKind::GetAndAdd, 1>},
  {kUnsafe, "getAndSet${,Acquire,Release}(@J#)#", "IJL", op<OpKind::GetAndSet, 1>},
  {kUnsafe, "{load,loadLoad}Fence()V", "L", fence<Ordering::Acquire>},
  {kUnsafe, "{store,storeStore}Fence()V", "L", fence<Ordering::Release>},
  {kUnsafe, "copyMemory0(#J#JJ)V", "L", intrinsic<Intrinsic::CopyMemory, 1>},
  {kUnsafe, "fullFence()V", "L", fence<Ordering::Volatile>},
};
// clang-format on

/// Replaces the letters that stand for a type.
static std::string substitute(StringRef pattern, char letter) {
  static constexpr StringRef kObject = "Ljava/lang/Object;";
  static constexpr StringRef names[] = {
      "Boolean", "Byte",   "Char",
      "Short",   "Int",    "Long",
      "Float",   "Double", "{Reference,Object}"};
  Kind kind = abi::getKind(letter);
  std::string text;
  for (char next : pattern) {
    if (next == '@' || (next == '#' && kind == Kind::Reference))
      text += kObject;
    else if (next == '%' && (kind == Kind::Char || kind == Kind::Int))
      text += kind == Kind::Char ? "Character" : "Integer";
    else if (next == '%' || next == '$')
      text += names[unsigned(kind)];
    else
      text += next == '#' ? letter : next;
  }
  return text;
}

static void addAlternatives(llvm::StringMap<Expander> &map, StringRef pattern,
                            Expander expander) {
  if (!pattern.contains('{')) {
    map[pattern] = expander;
    return;
  }
  auto [before, rest] = pattern.rsplit('{');
  auto [choices, after] = rest.split('}');
  SmallVector<StringRef> alternatives;
  choices.split(alternatives, ',');
  for (StringRef alternative : alternatives)
    addAlternatives(map, (before + alternative + after).str(), expander);
}

static llvm::StringMap<Expander> indexByName(ArrayRef<Row> rows) {
  llvm::StringMap<Expander> map;
  for (const Row &row : rows)
    for (char type : row.types)
      addAlternatives(
          map, substitute(("L" + row.owner + ";->" + row.method).str(), type),
          row.expander);
  return map;
}

/// Whether the class has the fields that its expansions use. One that a test
/// declares may not.
static bool hasFields(const Class &owner) {
  auto has = [&](StringRef name, StringRef descriptor) {
    const Field *field = owner.findDeclaredField(name);
    return field && field->type->getDescriptor() == descriptor;
  };
  StringRef name = owner.getDescriptor().drop_front().drop_back();
  if (name == kString)
    return has("value", "[B") && has("coder", "B");
  return name != kReference || has("referent", "Ljava/lang/Object;");
}

Expander hgraph::findExpander(const Method &method) {
  static const auto statics = indexByName(kStaticMethods);
  static const auto instances = indexByName(kInstanceMethods);
  Expander found =
      (method.isStatic() ? statics : instances).lookup(method.str());
  return found && (method.isStatic() || hasFields(*method.parent)) ? found
                                                                   : nullptr;
}
