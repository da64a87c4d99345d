//===- DexTest.cpp - Names, numbers and instruction sizes -----------------===//

#include "dexmlir/Dex/Instruction.h"
#include "dexmlir/Dex/Names.h"
#include "dexmlir/Dex/Values.h"

#include <gtest/gtest.h>

namespace dexmlir::dex {

TEST(Names, MUTF8) {
  // NUL, a surrogate pair, a lone surrogate, a two-byte letter.
  StringRef text = "\xc0\x80\xed\xa0\xbd\xed\xb8\x80\xed\xa0\x80\xc3\xa9";
  EXPECT_EQ(measureMUTF8(text), 5U);
  SmallVector<uint16_t> units;
  decodeMUTF8(text, units);
  EXPECT_EQ(units, SmallVector<uint16_t>({0, 0xd83d, 0xde00, 0xd800, 0xe9}));
  EXPECT_EQ(toUTF8(text), "\xc0\x80\xf0\x9f\x98\x80\xed\xa0\x80\xc3\xa9");
  EXPECT_EQ(toMUTF8(toUTF8(text)), text);
  EXPECT_EQ(toMUTF8(StringRef("a\0", 2)), "a\xc0\x80");

  for (const char *bad : {"\x80", "\xc3", "\xc1\x81", "\xe0\x80\x80", "\xc3z",
                          "\xf0\x9f\x98\x80", "\xff"})
    EXPECT_FALSE(measureMUTF8(bad)) << bad;
}

TEST(Names, Syntax) {
  for (const char *good :
       {"V", "[[J", "La;", "[La/b$c;", "La b;", "L\xc3\xa9;"})
    EXPECT_TRUE(isDescriptor(good)) << good;
  for (const char *bad : {"", "[", "[V", "L", "L;", "La", "La.b;", "La//b;",
                          "La/;", "La;x", "II", "La\n;", "L\xed\xa0\x80;"})
    EXPECT_FALSE(isDescriptor(bad)) << bad;
  EXPECT_TRUE(isDescriptor(std::string(255, '[') + "I"));
  EXPECT_FALSE(isDescriptor(std::string(256, '[') + "I"));

  for (const char *good : {"a", "<init>", "-$$Nest$m", "a b"})
    EXPECT_TRUE(isMemberName(good)) << good;
  for (const char *bad : {"", "<>", "<init", "a>", "a/b", "a:b", "a("})
    EXPECT_FALSE(isMemberName(bad)) << bad;
}

TEST(ByteReader, ReadsLEBsWithinBounds) {
  const uint8_t bytes[] = {0x7f, 0x80, 0x7f, 0xff, 0xff,
                           0xff, 0xff, 0x0f, 0x80};
  ByteReader reader(bytes);
  EXPECT_EQ(reader.readSleb(), -1);
  EXPECT_EQ(reader.readSleb(), -128);
  EXPECT_EQ(reader.readUleb(), 0xffffffff);
  EXPECT_FALSE(reader.hasFailed());
  reader.readUleb();
  EXPECT_TRUE(reader.hasFailed());
}

TEST(Values, ExtendAndConvert) {
  auto read = [](ArrayRef<uint8_t> bytes, abi::Kind kind) {
    ByteReader reader(bytes);
    return convertNumber(readValue(reader), kind);
  };
  using enum abi::Kind;
  EXPECT_EQ(read({0x00, 0xff}, Long), ~0ULL);
  EXPECT_EQ(read({0x00, 0xff}, Char), 0xffffU);
  EXPECT_EQ(read({0x03, 0xff}, Int), 0xffU);
  EXPECT_EQ(read({0x04, 0x03}, Float), std::bit_cast<uint32_t>(3.0F));
  EXPECT_EQ(read({0x10, 0x3f}, Double), std::bit_cast<uint64_t>(0.5));
}

TEST(Instruction, RefusesWhatDoesNotFit) {
  EXPECT_EQ(measure({0x0014, 1, 2}, 0), 3U);
  EXPECT_EQ(measure({0x0014, 1}, 0), 0U);
  EXPECT_EQ(measure({0x003e}, 0), 0U);
  EXPECT_EQ(measure({PackedSwitchTag, 0, 0, 0}, 0), 4U);
  EXPECT_EQ(measure({PackedSwitchTag, 1, 0, 0}, 0), 0U);
  EXPECT_EQ(measure({ArrayDataTag, 8, 0, 0x4000}, 0), 0U);
  EXPECT_FALSE(SwitchPayload::read({0, SparseSwitchTag, 0}, 1));
  EXPECT_FALSE(SwitchPayload::read({0}, 100));
  EXPECT_FALSE(ArrayPayload::read({ArrayDataTag, 3, 0, 0}, 0));
}

} // namespace dexmlir::dex
