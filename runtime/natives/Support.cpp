//===- Support.cpp - What several tables of natives use -------------------===//

#include "natives/Support.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <grp.h>
#include <pwd.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace dexrt;

constinit KnownField<int32_t>
    dexrt::descriptorNumber("Ljava/io/FileDescriptor;", "fd");

template <typename T> static Array<T> *newArrayOf(std::span<const T> values) {
  Array<T> *array = newPrimitiveArray<T>(values.size());
  if (array)
    std::ranges::copy(values, array->data());
  return array;
}

ByteArray *dexrt::newByteArray(std::string_view bytes) {
  return newArrayOf<int8_t>(
      {reinterpret_cast<const int8_t *>(bytes.data()), bytes.size()});
}

IntArray *dexrt::newIntArray(std::span<const int32_t> values) {
  return newArrayOf(values);
}

Array<String *> *dexrt::newStringArray(std::span<const std::string> strings) {
  static constinit KnownClass stringClass("Ljava/lang/String;");
  Handle array = newObjectArray<String *>(stringClass, strings.size());
  for (size_t index = 0; array && index < strings.size(); ++index) {
    String *string = newString(strings[index]);
    if (!string)
      return nullptr;
    array->set(index, string);
  }
  return array;
}

Thrown dexrt::throwIOException() {
  return throwNew("Ljava/io/IOException;", "%s", std::strerror(errno));
}

std::optional<std::string_view>
dexrt::findResource(std::string_view name, bool inCore, unsigned index) {
  for (abi::Image *image : getImages())
    if (bool(image->isCore) == inCore)
      for (abi::Resource &resource :
           std::span(image->resources.get(), image->resourceCount))
        if (resource.name.get() == name && index-- == 0)
          return std::string_view(
              reinterpret_cast<const char *>(resource.bytes.get()),
              resource.size);
  return std::nullopt;
}

template <typename Entry, typename Convert>
static std::vector<Account>
readAccounts(const char *path,
             int (*readEntry)(FILE *, Entry *, char *, size_t, Entry **),
             Convert convert) {
  std::vector<Account> accounts;
  if (FILE *file = std::fopen(path, "re")) {
    std::string buffer(1024, 0);
    Entry entry, *found;
    for (int error = 0; !error || error == ERANGE;) {
      error = readEntry(file, &entry, buffer.data(), buffer.size(), &found);
      if (error == ERANGE)
        buffer.resize(2 * buffer.size());
      else if (!error)
        accounts.push_back(convert(entry));
    }
    std::fclose(file);
  }
  return accounts;
}

std::vector<Account> dexrt::readUsers() {
  return readAccounts("/etc/passwd", fgetpwent_r, [](const passwd &user) {
    return Account{user.pw_name, user.pw_dir ? user.pw_dir : "?", user.pw_uid};
  });
}

std::vector<Account> dexrt::readGroups() {
  return readAccounts("/etc/group", fgetgrent_r, [](const group &entry) {
    return Account{entry.gr_name, "", entry.gr_gid};
  });
}

int64_t dexrt::countReadable(int file) {
  struct stat status;
  if (fstat(file, &status))
    return -1;
  if (int count; !S_ISREG(status.st_mode) && !ioctl(file, FIONREAD, &count))
    return count;
  int64_t position = lseek(file, 0, SEEK_CUR);
  return position == -1
             ? -1
             : std::clamp<int64_t>(status.st_size - position, 0, INT32_MAX);
}
