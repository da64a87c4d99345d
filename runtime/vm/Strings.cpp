//===- Strings.cpp - Making, reading and interning strings ----------------===//

#include "vm/Strings.h"
#include "vm/Heap.h"
#include "vm/Known.h"
#include "vm/Roots.h"

#include <algorithm>
#include <bit>
#include <mutex>
#include <unordered_map>

using namespace dexrt;

static constexpr const char *kString = "Ljava/lang/String;";
static constinit KnownClass stringClass(kString);
static constinit KnownField<ByteArray *> valueField(kString, "value");
/// Zero for Latin-1 and one for UTF-16, which is used only if it must be.
static constinit KnownField<int8_t> coderField(kString, "coder");

template <typename Unit>
static String *createString(std::basic_string_view<Unit> units, bool isWide) {
  Handle bytes(newPrimitiveArray<int8_t>(int32_t(units.size() << isWide)));
  Object *string = bytes ? allocateInstance(stringClass) : nullptr;
  if (!string)
    return nullptr;
  if (isWide)
    std::ranges::copy(units, reinterpret_cast<char16_t *>(bytes->data()));
  else
    std::ranges::copy(units, bytes->data());
  valueField.set(string, bytes);
  coderField.set(string, isWide);
  return static_cast<String *>(string);
}

String *dexrt::newString(std::u16string_view units) {
  return createString(
      units, std::ranges::any_of(units, [](char16_t c) { return c > 0xff; }));
}

/// Removes one sequence. Surrogates and the long form of NUL pass.
static char32_t takeCodePoint(std::string_view &bytes) {
  constexpr char32_t kReplacement = 0xfffd;
  uint8_t first = bytes.front();
  bytes.remove_prefix(1);
  unsigned length = std::countl_one(first);
  if (length == 0)
    return first;
  if (length == 1 || length > 4)
    return kReplacement;
  char32_t code = first & 0x7f >> length;
  for (; length > 1; --length, bytes.remove_prefix(1)) {
    if (bytes.empty() || (bytes.front() & 0xc0) != 0x80)
      return kReplacement;
    code = code << 6 | (bytes.front() & 0x3f);
  }
  return code > 0x10ffff ? kReplacement : code;
}

std::u16string dexrt::toUtf16(std::string_view utf8) {
  std::u16string units;
  while (!utf8.empty()) {
    char32_t code = takeCodePoint(utf8);
    if (code > 0xffff) {
      units += char16_t(0xd800 + ((code - 0x10000) >> 10));
      code = 0xdc00 + (code & 0x3ff);
    }
    units += char16_t(code);
  }
  return units;
}

String *dexrt::newString(std::string_view utf8) {
  if (std::ranges::all_of(utf8, [](uint8_t byte) { return byte < 0x80; }))
    return createString(utf8, false);
  return newString(toUtf16(utf8));
}

/// Calls `use` with a span of the string's code units, of one type or the
/// other.
template <typename User>
static auto withUnits(String *string, const User &use) {
  ByteArray *value = valueField.get(string);
  size_t size = value->length;
  if (coderField.get(string))
    return use(
        std::span(reinterpret_cast<char16_t *>(value->data()), size / 2));
  return use(std::span(reinterpret_cast<uint8_t *>(value->data()), size));
}

int32_t dexrt::getStringLength(String *string) {
  return valueField.get(string)->length >> coderField.get(string);
}

std::u16string dexrt::toUtf16(String *string, size_t start, size_t count) {
  return withUnits(string, [&](auto units) {
    return std::u16string(units.data() + start, units.data() + start + count);
  });
}

std::u16string dexrt::toUtf16(String *string) {
  return toUtf16(string, 0, getStringLength(string));
}

/// Appends a sequence of two bytes or more.
static void appendSequence(std::string &bytes, char32_t code) {
  unsigned rest = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  bytes += char(0xff80 >> rest | code >> 6 * rest);
  while (rest--)
    bytes += char(0x80 | (code >> 6 * rest & 0x3f));
}

std::string dexrt::toModifiedUtf8(String *string) {
  return toModifiedUtf8(toUtf16(string));
}

std::string dexrt::toModifiedUtf8(std::u16string_view units) {
  std::string bytes;
  for (char16_t unit : units) {
    if (unit && unit < 0x80)
      bytes += char(unit);
    else
      appendSequence(bytes, unit);
  }
  return bytes;
}

std::string dexrt::toUtf8(String *string) {
  std::u16string units = toUtf16(string);
  auto isHigh = [](char16_t unit) { return (unit & 0xfc00) == 0xd800; };
  auto isLow = [](char16_t unit) { return (unit & 0xfc00) == 0xdc00; };
  std::string bytes;
  for (size_t index = 0; index < units.size(); ++index) {
    char16_t unit = units[index];
    if (unit < 0x80)
      bytes += char(unit);
    else if (isHigh(unit) && isLow(units[index + 1]))
      appendSequence(
          bytes, 0x10000 + ((unit & 0x3ff) << 10 | (units[++index] & 0x3ff)));
    else if (isHigh(unit) || isLow(unit))
      bytes += '?';
    else
      appendSequence(bytes, unit);
  }
  return bytes;
}

namespace {
/// The interned strings that are not literals. It holds them weakly.
struct InternTable {
  std::mutex mutex;
  std::unordered_multimap<uint32_t, Ptr<Object>> byHash;
  std::vector<Ptr<Object> *> young;
};
} // namespace

static InternTable &getInternTable() {
  [[clang::no_destroy]] static InternTable table;
  return table;
}

static bool areEqual(Object *left, Object *right) {
  return coderField.get(left) == coderField.get(right) &&
         std::ranges::equal(valueField.get(left)->elements(),
                            valueField.get(right)->elements());
}

String *dexrt::intern(String *string) {
  uint32_t hash = withUnits(string, [](auto units) {
    uint32_t hash = 0;
    for (uint16_t unit : units)
      hash = abi::extendHash(hash, unit);
    return hash;
  });
  for (abi::Image *image : getImages())
    for (const abi::Hashed<Object> &literal : std::ranges::equal_range(
             std::span(image->strings.get(), image->stringCount), hash, {},
             &abi::Hashed<Object>::hash))
      if (areEqual(literal.value, string))
        return static_cast<String *>(literal.value.get());

  InternTable &table = getInternTable();
  std::lock_guard lock(table.mutex);
  for (auto [entry, end] = table.byHash.equal_range(hash); entry != end;
       ++entry)
    if (areEqual(entry->second, string))
      return static_cast<String *>(entry->second.get());
  table.young.push_back(&table.byHash.emplace(hash, string)->second);
  return string;
}

void dexrt::visitYoungInternedStrings(RootVisitor &visitor,
                                      bool (*isYoung)(Object *)) {
  std::erase_if(getInternTable().young, [&](Ptr<Object> *string) {
    visitor.visit(*string);
    return !isYoung(*string);
  });
}

void dexrt::sweepInternedStrings(RootVisitor &visitor) {
  InternTable &table = getInternTable();
  table.young.clear();
  for (auto entry = table.byHash.begin(); entry != table.byHash.end();) {
    visitor.visit(entry->second);
    entry = entry->second ? std::next(entry) : table.byHash.erase(entry);
  }
}
