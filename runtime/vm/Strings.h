//===- Strings.h - Making, reading and interning strings --------*- C++ -*-===//
//
// Making one may collect, and returns null if it throws.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_VM_STRINGS_H
#define DEXRT_VM_STRINGS_H

#include "vm/Object.h"

#include <string>
#include <string_view>

namespace dexrt {

/// From UTF-8 or MUTF-8. A malformed byte becomes U+FFFD.
String *newString(std::string_view utf8);
String *newString(std::u16string_view units);

int32_t getStringLength(String *string);

std::u16string toUtf16(String *string);
std::u16string toUtf16(String *string, size_t start, size_t count);
std::u16string toUtf16(std::string_view utf8);
/// For the operating system. A lone surrogate becomes `?`.
std::string toUtf8(String *string);
/// For comparing with names in metadata.
std::string toModifiedUtf8(String *string);
std::string toModifiedUtf8(std::u16string_view units);

/// The one string with these contents, which is the literal if there is one.
/// Does not collect.
String *intern(String *string);

} // namespace dexrt

#endif // DEXRT_VM_STRINGS_H
