//===- Leaves.cpp - The array loops that intrinsics call ------------------===//
//
// EntryPoints.def says what each does. The loops are written for the compiler
// to vectorize.
//
//===----------------------------------------------------------------------===//

#include "vm/Monitor.h"

#include <algorithm>
#include <bit>
#include <cstring>

using namespace dexrt;

static constexpr int32_t kFailed = -1;

/// A byte[] or a char[], read as elements of type T.
template <typename T> static std::span<T> view(AnyArray *array) {
  size_t bytes = size_t(array->length)
                 << (array->type->elementKind == Kind::Char);
  return {&fieldAt<T>(array, ByteArray::kDataOffset), bytes / sizeof(T)};
}

/// Null if the range is not in the array.
template <typename T>
static T *getRange(AnyArray *array, int32_t offset, int32_t count) {
  if (!array || offset < 0 || count < 0)
    return nullptr;
  std::span<T> all = view<T>(array);
  return size_t(offset) + count <= all.size() ? all.data() + offset : nullptr;
}

/// The length of the common prefix.
static size_t countEqualBytes(const void *first, const void *second,
                              size_t size) {
  constexpr size_t kBlock = 32;
  const auto *lhs = static_cast<const uint8_t *>(first);
  const auto *rhs = static_cast<const uint8_t *>(second);
  size_t done = 0;
  while (size - done >= kBlock && !std::memcmp(lhs + done, rhs + done, kBlock))
    done += kBlock;
  for (uint64_t words[2]; size - done >= sizeof(uint64_t);
       done += sizeof(uint64_t)) {
    std::memcpy(&words[0], lhs + done, sizeof(uint64_t));
    std::memcpy(&words[1], rhs + done, sizeof(uint64_t));
    if (uint64_t difference = words[0] ^ words[1])
      return done + std::countr_zero(difference) / 8;
  }
  while (done < size && lhs[done] == rhs[done])
    ++done;
  return done;
}

template <typename T>
static int32_t compare(AnyArray *first, AnyArray *second) {
  std::span<T> lhs = view<T>(first), rhs = view<T>(second);
  size_t shorter = std::min(lhs.size(), rhs.size());
  size_t same =
      countEqualBytes(lhs.data(), rhs.data(), shorter * sizeof(T)) / sizeof(T);
  return same < shorter ? lhs[same] - rhs[same]
                        : int32_t(lhs.size() - rhs.size());
}

template <typename T> static T uniteBits(const T *elements, size_t count) {
  T bits = 0;
  for (size_t index = 0; index < count; ++index)
    bits |= elements[index];
  return bits;
}

static int32_t narrow(AnyArray *source, int32_t from, AnyArray *target,
                      int32_t to, int32_t count, uint16_t largest) {
  const uint16_t *__restrict chars = getRange<uint16_t>(source, from, count);
  uint8_t *__restrict bytes = getRange<uint8_t>(target, to, count);
  if (!chars || !bytes || source == target)
    return kFailed;
  // In blocks, since a caller may try again after each character that fails.
  constexpr int32_t kBlock = 128;
  for (int32_t left = count; left > 0; left -= kBlock) {
    int32_t size = std::min(left, kBlock), done = count - left;
    if (uniteBits(chars + done, size) > largest)
      return kFailed;
    std::copy_n(chars + done, size, bytes + done);
  }
  return count;
}

extern "C" {
int32_t dexrt_identity_hash(Object *object) {
  return object ? getIdentityHash(object) : 0;
}

int32_t dexrt_mismatch(Object *first, int64_t firstOffset, Object *second,
                       int64_t secondOffset, int32_t count, int32_t shift) {
  size_t size = size_t(count) << shift;
  size_t same =
      countEqualBytes(pointerTo(addressOf(first) + firstOffset),
                      pointerTo(addressOf(second) + secondOffset), size);
  return same < size ? int32_t(same >> shift) : -1;
}

int32_t dexrt_compare_bytes(AnyArray *first, AnyArray *second) {
  return compare<uint8_t>(first, second);
}

int32_t dexrt_compare_chars(AnyArray *first, AnyArray *second) {
  return compare<uint16_t>(first, second);
}

int32_t dexrt_find_byte(ByteArray *array, int32_t value, int32_t from,
                        int32_t end) {
  const int8_t *bytes = array->data();
  const void *found =
      from < end ? std::memchr(bytes + from, value, end - from) : nullptr;
  return found ? int32_t(static_cast<const int8_t *>(found) - bytes) : -1;
}

int32_t dexrt_find_char(AnyArray *array, int32_t value, int32_t from,
                        int32_t end) {
  constexpr int32_t kBlock = 16;
  const uint16_t *chars = view<uint16_t>(array).data();
  for (; end - from >= kBlock; from += kBlock) {
    uint16_t matches = 0;
    for (uint16_t next : std::span(chars + from, kBlock))
      matches |= next == uint16_t(value);
    if (matches)
      break;
  }
  for (; from < end; ++from)
    if (chars[from] == value)
      return from;
  return -1;
}

int32_t dexrt_try_find_bytes(AnyArray *array, int32_t end, AnyArray *pattern,
                             int32_t size, int32_t from) {
  const uint8_t *bytes = getRange<uint8_t>(array, 0, end);
  const uint8_t *wanted = getRange<uint8_t>(pattern, 0, size);
  if (!bytes || !wanted || size == 0 || from < 0)
    return -2;
  for (int32_t last = end - size; from <= last; ++from) {
    const void *next = std::memchr(bytes + from, *wanted, last - from + 1);
    if (!next)
      break;
    from = int32_t(static_cast<const uint8_t *>(next) - bytes);
    if (countEqualBytes(next, wanted, size) == size_t(size))
      return from;
  }
  return -1;
}

int32_t dexrt_try_inflate(AnyArray *source, int32_t from, AnyArray *target,
                          int32_t to, int32_t count) {
  const uint8_t *__restrict bytes = getRange<uint8_t>(source, from, count);
  uint16_t *__restrict chars = getRange<uint16_t>(target, to, count);
  if (!bytes || !chars || source == target)
    return kFailed;
  std::copy_n(bytes, count, chars);
  return count;
}

int32_t dexrt_try_compress(AnyArray *source, int32_t from, AnyArray *target,
                           int32_t to, int32_t count) {
  return narrow(source, from, target, to, count, UINT8_MAX);
}

int32_t dexrt_try_encode_ascii(AnyArray *source, int32_t from, AnyArray *target,
                               int32_t to, int32_t count) {
  return narrow(source, from, target, to, count, INT8_MAX);
}

int32_t dexrt_try_get_chars(AnyArray *source, int32_t from, int32_t end,
                            AnyArray *target, int32_t to) {
  if (from < 0 || end < from)
    return kFailed;
  const uint16_t *chars = getRange<uint16_t>(source, from, end - from);
  uint16_t *copy = getRange<uint16_t>(target, to, end - from);
  if (!chars || !copy)
    return kFailed;
  std::copy_n(chars, end - from, copy);
  return end - from;
}

int32_t dexrt_try_has_negatives(AnyArray *array, int32_t from, int32_t count) {
  const int8_t *bytes = getRange<int8_t>(array, from, count);
  return bytes ? uniteBits(bytes, count) < 0 : kFailed;
}
}
