//===- FileSystem.cpp - The natives behind java.nio.file ------------------===//
//
// Most are a C function under another name: Java passes its pointers as longs,
// and expects a UnixException when it fails.
//
//===----------------------------------------------------------------------===//

#include "natives/JavaHome.h"
#include "natives/Support.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <mntent.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

using namespace dexrt;

static Thrown throwUnixException() {
  static constinit KnownMethod make("Lsun/nio/fs/UnixException;", "<init>",
                                    "(I)V");
  Object *exception = make.construct(int32_t(errno));
  return exception ? throwObject(exception) : Thrown();
}

/// Makes a call that returns -1 on failure. May collect.
template <typename Call> static int64_t check(Call call) {
  int64_t result = callBlocking(call);
  return result == -1 ? throwUnixException() : result;
}

namespace {
/// A Java int or long that becomes whatever a C function takes.
struct Argument {
  template <typename T> operator T *() const { return pointerTo<T>(value); }
  template <std::integral T> operator T() const { return T(value); }

  int64_t value;
};
using Address = int64_t;
using Int = int32_t;
} // namespace

/// The native `Result name(Parameters...)` that calls a C function.
template <auto Function, typename Result, typename... Parameters>
static Result wrap(Parameters... parameters) {
  return Result(check([&] { return Function(Argument{parameters}...); }));
}

/// The same for a function that returns a pointer, which is null on failure.
template <auto Function, typename... Parameters>
static Address wrapOpener(Parameters... parameters) {
  void *result = Function(Argument{parameters}...);
  return result ? Address(addressOf(result)) : throwUnixException();
}

static int openAt(int folder, const char *path, int flags, mode_t mode) {
  return openat(folder, path, flags | O_CLOEXEC, mode);
}
static void closeFile(int32_t file) { close(file); }

/// Sets the times, in nanoseconds, of a path or, if it is null, of the file
/// `at`.
static void setTimes(int32_t at, Address path, int64_t accessed,
                     int64_t modified, int32_t flags) {
  auto convert = [](int64_t time) {
    constexpr int64_t kPerSecond = 1'000'000'000;
    int64_t rest = (time % kPerSecond + kPerSecond) % kPerSecond;
    return timespec{(time - rest) / kPerSecond, rest};
  };
  timespec times[] = {convert(accessed), convert(modified)};
  check([&] {
    return path ? utimensat(at, pointerTo(path), times, flags)
                : futimens(at, times);
  });
}

static void setFileTimes(int32_t file, int64_t accessed, int64_t modified) {
  setTimes(file, 0, accessed, modified, 0);
}

/// Sets the primitive field with this name.
static void setField(Object *object, const char *name, int64_t value) {
  Field *field = findDeclaredField(object->type, name);
  if (*field->descriptor.get() == 'J')
    storeField(object, field->offset, value);
  else
    storeField(object, field->offset, int32_t(value));
}

/// Gives zero, or the number of the error.
static int32_t tryStatAt(int32_t folder, Address path, int32_t flags,
                         Object *target) {
  Handle attributes = target;
  struct stat status;
  if (callBlocking(
          [&] { return fstatat(folder, pointerTo(path), &status, flags); }))
    return errno;
#define COPY(name) setField(attributes, #name, status.name)
  COPY(st_mode), COPY(st_ino), COPY(st_dev), COPY(st_rdev);
  COPY(st_nlink), COPY(st_uid), COPY(st_gid), COPY(st_size);
#define COPY_TIME(letter)                                                      \
  setField(attributes, "st_" #letter "time_sec",                               \
           status.st_##letter##tim.tv_sec),                                    \
      setField(attributes, "st_" #letter "time_nsec",                          \
               status.st_##letter##tim.tv_nsec)
  COPY_TIME(a), COPY_TIME(m), COPY_TIME(c);
  return 0;
}

static void statAt(int32_t folder, Address path, int32_t flags,
                   Object *attributes) {
  if (tryStatAt(folder, path, flags, attributes))
    throwUnixException();
}

static int32_t tryStat(Address path, Object *attributes) {
  return tryStatAt(AT_FDCWD, path, 0, attributes);
}

static void statLink(Address path, Object *attributes) {
  statAt(AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, attributes);
}

static void statFile(int32_t file, Object *attributes) {
  statAt(file, addressOf(""), AT_EMPTY_PATH, attributes);
}

static int32_t tryAccess(Address path, int32_t mode) {
  return callBlocking([&] { return access(pointerTo(path), mode); }) ? errno
                                                                     : 0;
}

static void statStore(Address path, Object *target) {
  Handle attributes = target;
  struct statvfs status;
  check([&] { return statvfs(pointerTo(path), &status); });
  if (!isExceptionPending())
    COPY(f_frsize), COPY(f_blocks), COPY(f_bfree), COPY(f_bavail);
}

/// Takes over a path that the C library allocated.
static ByteArray *takePath(char *path) {
  ByteArray *bytes = path ? newByteArray(path) : throwUnixException();
  std::free(path);
  return bytes;
}
static ByteArray *getWorkingFolder() { return takePath(getcwd(nullptr, 0)); }
static ByteArray *getRealPath(Address path) {
  return takePath(realpath(pointerTo(path), nullptr));
}

static ByteArray *readLink(Address path) {
  std::string target(PATH_MAX, 0);
  target.resize(check(
      [&] { return readlink(pointerTo(path), target.data(), target.size()); }));
  return isExceptionPending() ? nullptr : newByteArray(target);
}

static ByteArray *readFolder(Address folder) {
  errno = 0;
  if (dirent *entry = readdir(pointerTo<DIR>(folder)))
    return newByteArray(entry->d_name);
  return errno ? throwUnixException() : Thrown();
}

template <auto Read> static ByteArray *getAccountName(int32_t id) {
  for (const Account &account : Read())
    if (account.id == uint32_t(id))
      return newByteArray(account.name);
  errno = ENOENT;
  return throwUnixException();
}

template <auto Read> static int32_t getAccountId(Address name) {
  for (const Account &account : Read())
    if (account.name == pointerTo(name))
      return account.id;
  return -1;
}

static ByteArray *describeError(int32_t error) {
  return newByteArray(std::strerror(error));
}

static int setAttribute(int file, const char *name, void *value, size_t size) {
  return fsetxattr(file, name, value, size, 0);
}

static void rewindStream(Address stream) { rewind(pointerTo<FILE>(stream)); }
static void closeMounts(Address stream) { endmntent(pointerTo<FILE>(stream)); }

static int32_t skipLine(Address stream) {
  char *line = nullptr;
  size_t capacity = 0;
  ssize_t length = getline(&line, &capacity, pointerTo<FILE>(stream));
  std::free(line);
  return length;
}

static int32_t readMount(Address stream, Object *target, Address buffer,
                         int32_t size) {
  mntent mount;
  if (!getmntent_r(pointerTo<FILE>(stream), &mount, pointerTo(buffer), size))
    return -1;
  Handle entry = target;
  for (auto [name, text] : {std::pair("name", mount.mnt_fsname),
                            {"dir", mount.mnt_dir},
                            {"fstype", mount.mnt_type},
                            {"opts", mount.mnt_opts}}) {
    ByteArray *bytes = newByteArray(text);
    if (!bytes)
      return -1;
    storeField(entry, findDeclaredField(entry->type, name)->offset, bytes);
  }
  return 0;
}

static void copyContents(int32_t target, int32_t source, Address address,
                         int32_t capacity, Address cancelFlag) {
  char *buffer = pointerTo(address);
  for (;;) {
    int64_t size = check([&] { return read(source, buffer, capacity); });
    if (size == 0)
      return;
    if (cancelFlag && *pointerTo<volatile int32_t>(cancelFlag)) {
      errno = ECANCELED;
      throwUnixException();
    }
    for (int64_t done = 0; done < size && !isExceptionPending();)
      done += check([&] { return write(target, buffer + done, size - done); });
    if (isExceptionPending())
      return;
  }
}

/// Java then calls copyContents().
static int32_t declineDirectCopy(int32_t, int32_t, Address) {
  constexpr int32_t kUnsupported = -4;
  return kUnsupported;
}

static int32_t advise(int32_t file, int64_t offset, int64_t size,
                      int32_t advice) {
  return posix_fadvise(file, offset, size, advice);
}

/// On Linux, a link has no mode of its own.
static bool canChangeLinkMode() { return false; }

static int32_t getCapabilities() {
  enum { OpenAt = 2, Attributes = 8 };
  return OpenAt | Attributes;
}

static constexpr char kUnix[] = "Lsun/nio/fs/UnixNativeDispatcher;";
static constexpr char kLinux[] = "Lsun/nio/fs/LinuxNativeDispatcher;";

// clang-format off
DEXRT_NATIVES(FileSystem,
  native<getCapabilities>(kUnix, "init"),
  native<wrap<openAnywhere, Int, Address, Int, Int>>(kUnix, "open0"),
  native<wrap<openAt, Int, Int, Address, Int, Int>>(kUnix, "openat0"),
  native<closeFile>(kUnix, "close0"),
  native<wrap<dup, Int, Int>>(kUnix, "dup"),
  native<wrap<read, Int, Int, Address, Int>>(kUnix, "read0"),
  native<wrap<write, Int, Int, Address, Int>>(kUnix, "write0"),
  native<wrap<link, void, Address, Address>>(kUnix, "link0"),
  native<wrap<symlink, void, Address, Address>>(kUnix, "symlink0"),
  native<wrap<unlink, void, Address>>(kUnix, "unlink0"),
  native<wrap<unlinkat, void, Int, Address, Int>>(kUnix, "unlinkat0"),
  native<wrap<mknod, void, Address, Int, int64_t>>(kUnix, "mknod0"),
  native<wrap<rename, void, Address, Address>>(kUnix, "rename0"),
  native<wrap<renameat, void, Int, Address, Int, Address>>(kUnix, "renameat0"),
  native<wrap<mkdir, void, Address, Int>>(kUnix, "mkdir0"),
  native<wrap<rmdir, void, Address>>(kUnix, "rmdir0"),
  native<tryAccess>(kUnix, "access0"),
  native<wrap<chown, void, Address, Int, Int>>(kUnix, "chown0"),
  native<wrap<lchown, void, Address, Int, Int>>(kUnix, "lchown0"),
  native<wrap<fchown, void, Int, Int, Int>>(kUnix, "fchown0"),
  native<wrap<chmod, void, Address, Int>>(kUnix, "chmod0"),
  native<wrap<fchmod, void, Int, Int>>(kUnix, "fchmod0"),
  native<wrap<fchmodat, void, Int, Address, Int, Int>>(kUnix, "fchmodat0"),
  native<canChangeLinkMode>(kUnix, "fchmodatNoFollowSupported0"),
  native<wrap<fgetxattr, Int, Int, Address, Address, Int>>(kUnix, "fgetxattr0"),
  native<wrap<setAttribute, void, Int, Address, Address, Int>>(kUnix, "fsetxattr0"),
  native<wrap<fremovexattr, void, Int, Address>>(kUnix, "fremovexattr0"),
  native<wrap<flistxattr, Int, Int, Address, Int>>(kUnix, "flistxattr"),
  native<wrapOpener<opendir, Address>>(kUnix, "opendir0"),
  native<wrapOpener<fdopendir, Int>>(kUnix, "fdopendir"),
  native<wrap<closedir, void, Address>>(kUnix, "closedir"),
  native<readFolder>(kUnix, "readdir0"),
  native<setTimes>(kUnix, "utimensat0"),
  native<setFileTimes>(kUnix, "futimens0"),
  native<tryStat>(kUnix, "stat0"),
  native<statLink>(kUnix, "lstat0"),
  native<statFile>(kUnix, "fstat0"),
  native<statAt>(kUnix, "fstatat0"),
  native<statStore>(kUnix, "statvfs0"),
  native<getWorkingFolder>(kUnix, "getcwd"),
  native<getRealPath>(kUnix, "realpath0"),
  native<readLink>(kUnix, "readlink0"),
  native<getAccountName<readUsers>>(kUnix, "getpwuid"),
  native<getAccountName<readGroups>>(kUnix, "getgrgid"),
  native<getAccountId<readUsers>>(kUnix, "getpwnam0"),
  native<getAccountId<readGroups>>(kUnix, "getgrnam0"),
  native<describeError>(kUnix, "strerror"),
  native<rewindStream>(kUnix, "rewind"),
  native<skipLine>(kUnix, "getlinelen"),
  native<needsNoSetUp>(kLinux, "init"),
  native<wrapOpener<setmntent, Address, Address>>(kLinux, "setmntent0"),
  native<readMount>(kLinux, "getmntent0"),
  native<closeMounts>(kLinux, "endmntent"),
  native<advise>(kLinux, "posix_fadvise"),
  native<declineDirectCopy>(kLinux, "directCopy0"),
  native<copyContents>("Lsun/nio/fs/UnixFileSystem;", "bufferedCopy0"))
// clang-format on
