//===- Strings.cpp - The JNI's functions on strings -----------------------===//

#include "vm/Strings.h"
#include "jni/Functions.h"

#include <algorithm>

using namespace dexrt;
using namespace dexrt::jni;

static String *newFromUnits(const char16_t *units, jsize count) {
  return newString(std::u16string_view(units, count));
}

static String *newFromBytes(const char *bytes) {
  return bytes ? newString(bytes) : nullptr;
}

template <typename Size> static Size countBytes(String *string) {
  return toModifiedUtf8(string).size();
}

static char16_t *getUnits(String *string, jboolean *isCopy) {
  return copyForC<char16_t>(toUtf16(string), isCopy);
}

static char *getBytes(String *string, jboolean *isCopy) {
  return copyForC<char>(toModifiedUtf8(string), isCopy);
}

template <typename Unit>
static void release(JNIEnv *, jstring, const Unit *copy) {
  std::free(const_cast<Unit *>(copy));
}

static bool checkRegion(String *string, jsize start, jsize count) {
  return (start >= 0 && count >= 0 &&
          start <= getStringLength(string) - count) ||
         throwNew("Ljava/lang/StringIndexOutOfBoundsException;");
}

static void copyUnits(String *string, jsize start, jsize count, jchar *units) {
  if (checkRegion(string, start, count))
    std::ranges::copy(toUtf16(string, start, count), units);
}

static void copyBytes(String *string, jsize start, jsize count, char *bytes) {
  if (checkRegion(string, start, count) && bytes)
    *std::ranges::copy(toModifiedUtf8(toUtf16(string, start, count)), bytes)
         .out = 0;
}

void jni::addStringFunctions(FunctionTable &table) {
  table.NewString = entry<newFromUnits>;
  table.NewStringUTF = entry<newFromBytes>;
  table.GetStringLength = entry<getStringLength>;
  table.GetStringUTFLength = entry<countBytes<jsize>>;
  table.GetStringUTFLengthAsLong = entry<countBytes<jlong>>;
  table.GetStringChars = table.GetStringCritical = entry<getUnits>;
  table.ReleaseStringChars = table.ReleaseStringCritical = release<jchar>;
  table.GetStringUTFChars = entry<getBytes>;
  table.ReleaseStringUTFChars = release<char>;
  table.GetStringRegion = entry<copyUnits>;
  table.GetStringUTFRegion = entry<copyBytes>;
}
