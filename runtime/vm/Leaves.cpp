//===- Leaves.cpp - The array loops that intrinsics call ------------------===//
//
// EntryPoints.def says what each does. Most strings are short, and for those a
// loop over the last few elements would cost more than all the rest. So a range
// is covered by whole chunks, of which the last may overlap the one before.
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

/// Calls `visit.operator()<N>(start)` on chunks of N elements, in order, until
/// it returns false. N is `Largest`, or less if there are fewer elements.
template <size_t Largest, typename Visitor>
[[gnu::always_inline]] static inline bool forEachChunk(size_t count,
                                                       const Visitor &visit) {
  if (count < Largest) {
    if constexpr (Largest > 1)
      return forEachChunk<Largest / 2>(count, visit);
    return true;
  }
  size_t last = count - Largest;
#pragma clang loop unroll(disable) vectorize(disable)
  for (size_t start = 0; start < last; start += Largest)
    if (!visit.template operator()<Largest>(start))
      return false;
  return visit.template operator()<Largest>(last);
}

template <typename T, size_t N>
using Chunk [[gnu::vector_size(N * sizeof(T))]] = T;

template <size_t N, typename T> static Chunk<T, N> load(const T *from) {
  Chunk<T, N> chunk;
  std::memcpy(&chunk, from, sizeof(chunk));
  return chunk;
}

/// Stores each element of a chunk as a T.
template <size_t N, typename T> static void store(T *to, auto chunk) {
  auto converted = __builtin_convertvector(chunk, Chunk<T, N>);
  std::memcpy(to, &converted, sizeof(converted));
}

/// All the bits of a chunk as one number.
static auto toBits(auto chunk) {
  return __builtin_bit_cast(unsigned _BitInt(8 * sizeof(chunk)), chunk);
}

/// The length of the common prefix.
[[gnu::always_inline]] static inline size_t
countEqualBytes(const void *first, const void *second, size_t size) {
  const auto *lhs = static_cast<const uint8_t *>(first);
  const auto *rhs = static_cast<const uint8_t *>(second);
  size_t same = size;
  forEachChunk<16>(size, [&]<size_t N>(size_t start) {
    if (toBits(load<N>(lhs + start)) == toBits(load<N>(rhs + start)))
      return true;
    auto differences = load<N>(lhs + start) ^ load<N>(rhs + start);
    same = start + __builtin_ctzg(toBits(differences)) / 8;
    return false;
  });
  return same;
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

template <uint16_t Largest>
static int32_t narrow(AnyArray *source, int32_t from, AnyArray *target,
                      int32_t to, int32_t count) {
  const uint16_t *chars = getRange<uint16_t>(source, from, count);
  uint8_t *bytes = getRange<uint8_t>(target, to, count);
  if (!chars || !bytes || source == target)
    return kFailed;
  bool fits = forEachChunk<8>(count, [&]<size_t N>(size_t start) {
    auto chunk = load<N>(chars + start);
    if (toBits(chunk & uint16_t(~Largest)))
      return false;
    store<N>(bytes + start, chunk);
    return true;
  });
  return fits ? count : kFailed;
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
  const uint16_t *chars = view<uint16_t>(array).data() + from;
  int32_t found = -1;
  if (from < end && value == uint16_t(value))
    forEachChunk<8>(end - from, [&]<size_t N>(size_t start) {
      auto matches = toBits(load<N>(chars + start) == uint16_t(value));
      if (matches)
        found = int32_t(from + start + __builtin_ctzg(matches) / 16);
      return !matches;
    });
  return found;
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
  const uint8_t *bytes = getRange<uint8_t>(source, from, count);
  uint16_t *chars = getRange<uint16_t>(target, to, count);
  if (!bytes || !chars || source == target)
    return kFailed;
  forEachChunk<8>(count, [&]<size_t N>(size_t start) {
    store<N>(chars + start, load<N>(bytes + start));
    return true;
  });
  return count;
}

int32_t dexrt_try_compress(AnyArray *source, int32_t from, AnyArray *target,
                           int32_t to, int32_t count) {
  return narrow<UINT8_MAX>(source, from, target, to, count);
}

int32_t dexrt_try_encode_ascii(AnyArray *source, int32_t from, AnyArray *target,
                               int32_t to, int32_t count) {
  return narrow<INT8_MAX>(source, from, target, to, count);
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
  if (!bytes)
    return kFailed;
  return !forEachChunk<16>(count, [&]<size_t N>(size_t start) {
    return !toBits(load<N>(bytes + start) & int8_t(INT8_MIN));
  });
}
}
