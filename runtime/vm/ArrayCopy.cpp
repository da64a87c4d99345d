//===- ArrayCopy.cpp - System.arraycopy -----------------------------------===//

#include "vm/ArrayCopy.h"
#include "heap/Spaces.h"
#include "vm/Classes.h"
#include "vm/Exceptions.h"

#include <cstring>

using namespace dexrt;

/// Moves between one and two Words, which may overlap their destination.
template <typename Word>
static void moveEnds(char *to, const char *from, size_t bytes) {
  Word first, last;
  std::memcpy(&first, from, sizeof(Word));
  std::memcpy(&last, from + bytes - sizeof(Word), sizeof(Word));
  std::memcpy(to, &first, sizeof(Word));
  std::memcpy(to + bytes - sizeof(Word), &last, sizeof(Word));
}

[[gnu::always_inline]] static inline void moveBytes(char *to, const char *from,
                                                    size_t bytes) {
  if (bytes > 32)
    std::memmove(to, from, bytes);
  else if (bytes >= 16)
    moveEnds<uint32_t __attribute__((vector_size(16)))>(to, from, bytes);
  else if (bytes >= 8)
    moveEnds<uint64_t>(to, from, bytes);
  else if (bytes >= 4)
    moveEnds<uint32_t>(to, from, bytes);
  else if (bytes >= 2)
    moveEnds<uint16_t>(to, from, bytes);
  else if (bytes)
    *to = *from;
}

extern "C" void dexrt_copy_memory(Object *source, int64_t sourceOffset,
                                  Object *target, int64_t targetOffset,
                                  size_t bytes) {
  moveBytes(pointerTo(addressOf(target) + targetOffset),
            pointerTo(addressOf(source) + sourceOffset), bytes);
}

static bool isInBounds(AnyArray *array, int32_t position, int32_t length) {
  return uint64_t(uint32_t(position)) + uint32_t(length) <=
         uint32_t(array->length);
}

[[gnu::always_inline]] static inline bool
copyIfInBounds(Kind kind, AnyArray *source, int32_t sourcePosition,
               AnyArray *target, int32_t targetPosition, int32_t length) {
  if (!isInBounds(source, sourcePosition, length) ||
      !isInBounds(target, targetPosition, length))
    return false;
  unsigned shift = abi::getSizeLog2(kind);
  size_t data = abi::getArrayDataOffset(kind), bytes = size_t(length) << shift;
  char *to =
      pointerTo(addressOf(target) + data + (size_t(targetPosition) << shift));
  // The thread cannot be stopped in here, so the cards may come first.
  if (kind == Kind::Reference && !heap::isYoung(target))
    markCards(to, bytes);
  moveBytes(
      to,
      pointerTo(addressOf(source) + data + (size_t(sourcePosition) << shift)),
      bytes);
  return true;
}

[[gnu::noinline]] static int32_t
tryAnyCopy(AnyArray *source, int32_t sourcePosition, AnyArray *target,
           int32_t targetPosition, int32_t length) {
  Kind kind = target->type->elementKind;
  return kind != Kind::Void &&
         (source->type == target->type ||
          isSubtype(source->type, target->type)) &&
         copyIfInBounds(kind, source, sourcePosition, target, targetPosition,
                        length);
}

int32_t dexrt_try_array_copy(AnyArray *source, int32_t sourcePosition,
                             AnyArray *target, int32_t targetPosition,
                             int32_t length) {
  if (!source || !target)
    return false;
  // Most copies are short, and of these kinds. They need no frame.
  if (source->type == target->type) {
#pragma unroll
    for (Kind kind : {Kind::Byte, Kind::Int, Kind::Double})
      if (target->type->elementKind == kind)
        return copyIfInBounds(kind, source, sourcePosition, target,
                              targetPosition, length);
  }
  return tryAnyCopy(source, sourcePosition, target, targetPosition, length);
}

static constexpr const char *kStoreError = "Ljava/lang/ArrayStoreException;";
static constexpr const char *kBoundsError =
    "Ljava/lang/ArrayIndexOutOfBoundsException;";

static std::string getElementName(AnyArray *array) {
  return array->type->elementKind == Kind::Reference
             ? "object array"
             : getClassName(array->type->component);
}

static bool checkTypes(AnyArray *source, AnyArray *target) {
  if (!source || !target)
    return throwNullPointer();
  for (AnyArray *array : {source, target})
    if (!isArray(array->type))
      return throwNew(kStoreError, "arraycopy: %s type %s is not an array",
                      array == source ? "source" : "destination",
                      getClassName(array->type).c_str());
  if (source->type->elementKind != target->type->elementKind)
    return throwNew(
        kStoreError, "arraycopy: type mismatch: can not copy %s[] into %s[]",
        getElementName(source).c_str(), getElementName(target).c_str());
  return true;
}

namespace {
struct CopyEnd {
  const char *role;
  AnyArray *array;
  int32_t position;
};
} // namespace

static bool checkBounds(std::initializer_list<CopyEnd> ends, int32_t length) {
  for (auto [role, array, position] : ends)
    if (position < 0)
      return throwNew(kBoundsError,
                      "arraycopy: %s index %d out of bounds for %s[%d]", role,
                      position, getElementName(array).c_str(), array->length);
  if (length < 0)
    return throwNew(kBoundsError, "arraycopy: length %d is negative", length);
  for (auto [role, array, position] : ends)
    if (!isInBounds(array, position, length))
      return throwNew(kBoundsError,
                      "arraycopy: last %s index %u out of bounds for %s[%d]",
                      role, uint32_t(position) + length,
                      getElementName(array).c_str(), array->length);
  return true;
}

static void throwElementMismatch(Class *source, Class *target) {
  std::string from = getClassName(source), to = getClassName(target);
  if (isSubtype(target, source))
    throwNew(kStoreError,
             "arraycopy: element type mismatch: can not cast one of the "
             "elements of %s[] to the type of the destination array, %s",
             from.c_str(), to.c_str());
  else
    throwNew(kStoreError,
             "arraycopy: type mismatch: can not copy %s[] into %s[]",
             from.c_str(), to.c_str());
}

void dexrt::copyArray(AnyArray *source, int32_t sourcePosition,
                      AnyArray *target, int32_t targetPosition,
                      int32_t length) {
  if (dexrt_try_array_copy(source, sourcePosition, target, targetPosition,
                           length) ||
      !checkTypes(source, target) ||
      !checkBounds({{"source", source, sourcePosition},
                    {"destination", target, targetPosition}},
                   length))
    return;
  // What is left is two arrays of references, of different classes.
  Class *component = target->type->component;
  for (int32_t index = 0; index < length; ++index) {
    Object *element =
        static_cast<ObjectArray *>(source)->get(sourcePosition + index);
    if (element && !isSubtype(element->type, component))
      return throwElementMismatch(source->type->component, component);
    static_cast<ObjectArray *>(target)->set(targetPosition + index, element);
  }
}
