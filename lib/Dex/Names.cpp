//===- Names.cpp - MUTF-8, names and descriptors --------------------------===//
//
// MUTF-8 encodes each UTF-16 code unit on its own, and NUL in two bytes.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Dex/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <array>

using namespace dexmlir;
using namespace dexmlir::dex;

/// Takes one code unit from a text that is not empty. If it is malformed, takes
/// one byte and returns nothing.
static std::optional<uint16_t> takeUnit(StringRef &text) {
  uint8_t lead = text.front();
  text = text.drop_front();
  if (lead < 0x80)
    return lead ? std::optional<uint16_t>(lead) : std::nullopt;

  unsigned numTrailing = llvm::countl_one(lead) - 1;
  if (numTrailing == 0 || numTrailing > 2 || text.size() < numTrailing)
    return std::nullopt;
  uint16_t unit = lead & 0x3f >> numTrailing;
  for (uint8_t byte : text.take_front(numTrailing)) {
    if (byte >> 6 != 2)
      return std::nullopt;
    unit = unit << 6 | (byte & 0x3f);
  }
  if (numTrailing == 1 ? unit && unit < 0x80 : unit < 0x800)
    return std::nullopt;
  text = text.drop_front(numTrailing);
  return unit;
}

static bool isHighSurrogate(uint16_t unit) { return unit >> 10 == 0x36; }
static bool isLowSurrogate(uint16_t unit) { return unit >> 10 == 0x37; }

/// Takes a surrogate pair, if one comes next, and returns its code point.
static std::optional<uint32_t> takePair(StringRef &text) {
  if (text.size() < 6 || text.front() != '\xed')
    return std::nullopt;
  StringRef rest = text;
  uint16_t high = takeUnit(rest).value_or(0), low = takeUnit(rest).value_or(0);
  if (!isHighSurrogate(high) || !isLowSurrogate(low))
    return std::nullopt;
  text = rest;
  return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

static void appendCodePoint(uint32_t codePoint, std::string &text) {
  if (codePoint < 0x10000) {
    text += {char(0xe0 | codePoint >> 12), char(0x80 | (codePoint >> 6 & 0x3f)),
             char(0x80 | (codePoint & 0x3f))};
    return;
  }
  char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *end = bytes;
  llvm::ConvertCodePointToUTF8(codePoint, end);
  text.append(bytes, end);
}

std::optional<size_t> dex::measureMUTF8(StringRef text) {
  // Without an early exit this vectorizes, and nearly all strings pass.
  bool isPlain = true;
  for (int8_t byte : text)
    isPlain &= byte > 0;
  if (isPlain)
    return text.size();

  size_t length = 0;
  for (; !text.empty(); ++length)
    if (!takeUnit(text))
      return std::nullopt;
  return length;
}

void dex::decodeMUTF8(StringRef text, SmallVectorImpl<uint16_t> &units) {
  units.reserve(units.size() + text.size());
  while (!text.empty())
    units.push_back(takeUnit(text).value_or(u'\ufffd'));
}

std::string dex::toUTF8(StringRef text) {
  if (!text.contains('\xed'))
    return text.str();
  std::string result;
  while (!text.empty()) {
    if (std::optional<uint32_t> codePoint = takePair(text)) {
      appendCodePoint(*codePoint, result);
    } else {
      result += text.front();
      text = text.drop_front();
    }
  }
  return result;
}

std::string dex::toMUTF8(StringRef text) {
  std::string result;
  result.reserve(text.size());
  for (const llvm::UTF8 *next = text.bytes_begin(); next != text.bytes_end();) {
    llvm::UTF32 codePoint;
    const llvm::UTF8 *rest = next;
    if (*next >= 0xf0 && llvm::convertUTF8Sequence(
                             &rest, text.bytes_end(), &codePoint,
                             llvm::strictConversion) == llvm::conversionOK) {
      appendCodePoint(0xd800 + ((codePoint - 0x10000) >> 10), result);
      appendCodePoint(0xdc00 + (codePoint & 0x3ff), result);
      next = rest;
    } else if (char byte = *next++) {
      result += byte;
    } else {
      result += "\xc0\x80";
    }
  }
  return result;
}

/// Takes one character of a simple name that is not ASCII, if it is allowed.
static bool takeWideNameCharacter(StringRef &text) {
  if (takePair(text))
    return true;
  constexpr std::pair<uint16_t, uint16_t> ranges[] = {
      {0x00a0, 0x200a}, {0x2010, 0x2027}, {0x202f, 0xd7ff}, {0xe000, 0xffef}};
  uint16_t unit = takeUnit(text).value_or(0);
  return llvm::any_of(ranges, [&](auto range) {
    return range.first <= unit && unit <= range.second;
  });
}

/// Takes a simple name, and tells whether there was one.
static bool takeSimpleName(StringRef &text) {
  static constexpr auto isPlain = [] {
    std::array<bool, 256> table = {};
    for (char letter : std::string_view(" $-_0123456789"))
      table[letter] = true;
    for (char letter = 'a'; letter <= 'z'; ++letter)
      table[letter] = table[letter - 'a' + 'A'] = true;
    return table;
  }();

  const char *start = text.begin();
  while (true) {
    const uint8_t *next = text.bytes_begin();
    while (next != text.bytes_end() && isPlain[*next])
      ++next;
    text = text.drop_front(next - text.bytes_begin());
    if (text.empty() || llvm::isASCII(text.front()))
      return text.begin() != start;
    if (!takeWideNameCharacter(text))
      return false;
  }
}

bool dex::isMemberName(StringRef name) {
  if (name.consume_front("<") && !name.consume_back(">"))
    return false;
  return takeSimpleName(name) && name.empty();
}

bool dex::isDescriptor(StringRef descriptor) {
  StringRef element = descriptor.ltrim('[');
  if (descriptor.size() - element.size() > kMaxArrayDimensions)
    return false;
  if (element.size() == 1)
    return StringRef("ZBCSIJFD").contains(element.front()) || descriptor == "V";
  if (!element.consume_front("L"))
    return false;
  do {
    if (!takeSimpleName(element))
      return false;
  } while (element.consume_front("/"));
  return element == ";";
}
