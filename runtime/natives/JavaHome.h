//===- JavaHome.h - The JDK's data files, inside the program ----*- C++ -*-===//
//
// The library reads its time zones and security settings from below java.home.
// That folder does not exist: java.io finds its files among the resources.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_NATIVES_JAVAHOME_H
#define DEXRT_NATIVES_JAVAHOME_H

#include "natives/Support.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace dexrt {

inline std::optional<std::string_view> findJavaHomeFile(std::string_view path) {
  if (!path.starts_with("/java.home/"))
    return std::nullopt;
  return findResource(path.substr(1), /*inCore=*/true);
}

/// Like open(), for any path. What the program starts does not inherit the
/// file.
inline int openAnywhere(const char *path, int flags, mode_t mode) {
  auto contents = findJavaHomeFile(path);
  if (!contents || (flags & O_ACCMODE) != O_RDONLY)
    return open(path, flags | O_CLOEXEC, mode);
  int file = memfd_create("java.home", MFD_CLOEXEC);
  if (file != -1 && pwrite(file, contents->data(), contents->size(), 0) == -1) {
    close(file);
    return -1;
  }
  return file;
}

} // namespace dexrt

#endif // DEXRT_NATIVES_JAVAHOME_H
