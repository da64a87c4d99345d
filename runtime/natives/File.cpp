//===- File.cpp - The natives behind java.io.File -------------------------===//
//
// Each takes the UnixFileSystem first.
//
//===----------------------------------------------------------------------===//

#include "natives/JavaHome.h"
#include "natives/Support.h"

#include <climits>
#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>
#include <sys/statvfs.h>

using namespace dexrt;
namespace fs = std::filesystem;

static std::string getPath(Object *file) {
  static constinit KnownField<String *> path("Ljava/io/File;", "path");
  return toUtf8(path.get(file));
}

/// Whether a call that takes the file's path, and then the others, succeeds.
template <typename Call, typename... Arguments>
static bool succeeds(Call call, Object *file, Arguments... arguments) {
  std::string path = getPath(file);
  return callBlocking([&] { return call(path.c_str(), arguments...); }) == 0;
}

static std::optional<struct stat> getStatus(Object *file) {
  struct stat status = {};
  if (auto contents = findJavaHomeFile(getPath(file))) {
    status.st_mode = S_IFREG | S_IRUSR;
    status.st_size = contents->size();
  } else if (!succeeds(stat, file, &status)) {
    return std::nullopt;
  }
  return status;
}

static String *canonicalize(Object *, String *name) {
  fs::path path = toUtf8(name);
  std::error_code error;
  fs::path resolved = fs::weakly_canonical(path, error);
  if (error == std::errc::permission_denied) {
    resolved = path.lexically_normal();
  } else if (error) {
    errno = error.value();
    return throwIOException();
  }
  return newString(
      (resolved.has_filename() ? resolved : resolved.parent_path()).native());
}

static int32_t getAttributes(Object *, Object *file) {
  enum { Exists = 1, Regular = 2, Directory = 4 };
  auto status = getStatus(file);
  return status ? Exists | (S_ISREG(status->st_mode) ? Regular : 0) |
                      (S_ISDIR(status->st_mode) ? Directory : 0)
                : 0;
}

static int64_t getModifiedTime(Object *, Object *file) {
  auto status = getStatus(file);
  return status ? status->st_mtim.tv_sec * 1000 +
                      status->st_mtim.tv_nsec / 1'000'000
                : 0;
}

static bool setModifiedTime(Object *, Object *file, int64_t millis) {
  auto setTimes = [](const char *path, const timespec *times) {
    return utimensat(AT_FDCWD, path, times, 0);
  };
  timespec times[] = {{0, UTIME_OMIT},
                      {millis / 1000, millis % 1000 * 1'000'000}};
  return succeeds(setTimes, file, +times);
}

static int64_t getLength(Object *, Object *file) {
  auto status = getStatus(file);
  return status ? status->st_size : 0;
}

// Java numbers read, write and execute as POSIX does.
static bool checkAccess(Object *, Object *file, int32_t mode) {
  return succeeds(access, file, mode);
}

static bool setPermission(Object *, Object *file, int32_t mode, bool enable,
                          bool ownerOnly) {
  Handle kept = file;
  auto status = getStatus(file);
  mode_t bits = mode * (ownerOnly ? 0100 : 0111);
  return status &&
         succeeds(chmod, kept,
                  enable ? status->st_mode | bits : status->st_mode & ~bits);
}

static bool setReadOnly(Object *, Object *file) {
  return setPermission(nullptr, file, W_OK, false, false);
}

static bool createFile(Object *, String *name) {
  std::string path = toUtf8(name);
  int file = callBlocking([&] {
    return open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  });
  if (file != -1)
    close(file);
  else if (errno != EEXIST && errno != EISDIR)
    throwIOException();
  return file != -1;
}

static bool createDirectory(Object *, Object *file) {
  return succeeds(mkdir, file, 0777);
}

static bool deleteFile(Object *, Object *file) {
  return succeeds(::remove, file);
}

static bool renameFile(Object *, Object *from, Object *to) {
  return succeeds(::rename, from, getPath(to).c_str());
}

static Array<String *> *list(Object *, Object *folder) {
  std::error_code error;
  std::vector<std::string> names;
  for (fs::directory_iterator entry(getPath(folder), error), end; entry != end;
       entry.increment(error))
    names.push_back(entry->path().filename());
  return error ? nullptr : newStringArray(names);
}

static int64_t getSpace(Object *, Object *file, int32_t kind) {
  enum { Total, Usable, Free };
  struct statvfs status;
  if (!succeeds(statvfs, file, &status))
    return 0;
  return status.f_frsize * (kind == Total    ? status.f_blocks
                            : kind == Usable ? status.f_bavail
                                             : status.f_bfree);
}

static int64_t getNameLimit(Object *, String *folder) {
  long limit = folder ? pathconf(toUtf8(folder).c_str(), _PC_NAME_MAX) : -1;
  return limit == -1 ? NAME_MAX : limit;
}

static constexpr char kOwner[] = "Ljava/io/UnixFileSystem;";

// clang-format off
DEXRT_NATIVES(File,
  native<canonicalize>(kOwner, "canonicalize0"),
  native<getAttributes>(kOwner, "getBooleanAttributes0"),
  native<getModifiedTime>(kOwner, "getLastModifiedTime0"),
  native<setModifiedTime>(kOwner, "setLastModifiedTime0"),
  native<getLength>(kOwner, "getLength0"),
  native<checkAccess>(kOwner, "checkAccess0"),
  native<setPermission>(kOwner, "setPermission0"),
  native<setReadOnly>(kOwner, "setReadOnly0"),
  native<createFile>(kOwner, "createFileExclusively0"),
  native<createDirectory>(kOwner, "createDirectory0"),
  native<deleteFile>(kOwner, "delete0"),
  native<renameFile>(kOwner, "rename0"),
  native<list>(kOwner, "list0"),
  native<getSpace>(kOwner, "getSpace0"),
  native<getNameLimit>(kOwner, "getNameMax0"))
// clang-format on
