//===- Support.h - What several tables of natives use -----------*- C++ -*-===//

#ifndef DEXRT_NATIVES_SUPPORT_H
#define DEXRT_NATIVES_SUPPORT_H

#include "vm/Exceptions.h"
#include "vm/Heap.h"
#include "vm/Known.h"
#include "vm/Natives.h"
#include "vm/Strings.h"

#include <cerrno>
#include <optional>

namespace dexrt {

/// Java holds a Field or Method as an int, and other C pointers as a long.
template <typename T> T *fromInt(int32_t address) {
  return pointerTo<T>(uint32_t(address));
}
inline int32_t toInt(const void *pointer) { return addressOf(pointer); }

/// These may collect, and return null if they throw.
ByteArray *newByteArray(std::string_view bytes);
Array<String *> *newStringArray(std::span<const std::string> strings);
IntArray *newIntArray(std::span<const int32_t> values);

inline std::string_view getBytes(ByteArray *array) {
  return {array->getBytes(), size_t(array->length)};
}

/// Makes a system call that may block, again if a signal interrupts it. The
/// call must not touch the heap. May collect.
template <typename Call> auto callBlocking(Call call) {
  BlockingRegion region;
  for (;;)
    if (auto result = call(); result != -1 || errno != EINTR)
      return result;
}

/// Throws an IOException that describes errno.
Thrown throwIOException();

/// The result of a system call, after throwing IOException if it is -1.
template <typename T> T checkIO(T result) {
  if (result == -1)
    throwIOException();
  return result;
}

/// How many bytes a read would give at once, or -1.
int64_t countReadable(int file);

/// Stands for a native that only caches what JNI would look up.
inline void needsNoSetUp() {}

/// java.io.FileDescriptor.fd
extern KnownField<int32_t> descriptorNumber;

/// The contents of the `index`th resource with this name, in the core library
/// or in the rest of the program.
std::optional<std::string_view> findResource(std::string_view name, bool inCore,
                                             unsigned index = 0);

/// The user and group databases, read as files since a static program cannot
/// load the modules that consult anything else.
struct Account {
  std::string name, home;
  uint32_t id;
};
std::vector<Account> readUsers();
std::vector<Account> readGroups();

} // namespace dexrt

#endif // DEXRT_NATIVES_SUPPORT_H
