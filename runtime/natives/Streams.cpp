//===- Streams.cpp - The file streams of java.io --------------------------===//

#include "natives/JavaHome.h"
#include "natives/Support.h"

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <memory>
#include <sys/stat.h>
#include <unistd.h>

using namespace dexrt;

static constexpr char kDescriptor[] = "Ljava/io/FileDescriptor;";
static constexpr char kInput[] = "Ljava/io/FileInputStream;";
static constexpr char kOutput[] = "Ljava/io/FileOutputStream;";
static constexpr char kRandom[] = "Ljava/io/RandomAccessFile;";

static bool checkBounds(ByteArray *array, int32_t offset, int32_t length) {
  if (!array)
    return throwNullPointer();
  if (offset < 0 || length < 0 || length > array->length - offset)
    return throwNew("Ljava/lang/IndexOutOfBoundsException;");
  return true;
}

static int openFile(const std::string &path, int flags) {
  int file =
      callBlocking([&] { return openAnywhere(path.c_str(), flags, 0666); });
  struct stat status;
  if (file != -1 && fstat(file, &status) == 0 && S_ISDIR(status.st_mode)) {
    close(file);
    errno = EISDIR;
    return -1;
  }
  return file;
}

namespace {
/// The natives of a class that has a FileDescriptor in its field `fd`.
template <const char *Owner> struct Stream {
  static inline constinit KnownField<Object *> descriptor{Owner, "fd"};

  /// Throws and returns -1 if the stream is closed.
  static int getFile(Object *self) {
    int file = descriptorNumber.get(descriptor.get(self));
    if (file == -1)
      throwNew("Ljava/io/IOException;", "Stream Closed");
    return file;
  }

  /// Makes a system call on the stream's file, or throws and returns -1.
  template <typename Call> static int64_t withFile(Object *self, Call call) {
    int file = getFile(self);
    return file == -1 ? -1 : checkIO(callBlocking([&] { return call(file); }));
  }

  static void open(Object *self, String *name, int flags) {
    static constinit KnownField<bool> append(kDescriptor, "append");
    Handle target = descriptor.get(self);
    std::string path = toUtf8(name);
    int file = openFile(path, flags);
    if (file == -1) {
      throwNew("Ljava/io/FileNotFoundException;", "%s (%s)", path.c_str(),
               std::strerror(errno));
      return;
    }
    descriptorNumber.set(target, file);
    append.set(target, flags & O_APPEND);
  }

  static int32_t readByte(Object *self) {
    uint8_t byte;
    auto count = withFile(self, [&](int file) { return read(file, &byte, 1); });
    return count > 0 ? byte : -1;
  }

  // The array may move while the call blocks, so the bytes go through a copy.
  static int32_t readBytes(Object *self, ByteArray *bytes, int32_t offset,
                           int32_t length) {
    if (!checkBounds(bytes, offset, length) || length == 0)
      return 0;
    Handle array = bytes;
    auto copy = std::make_unique_for_overwrite<char[]>(length);
    auto count = withFile(
        self, [&](int file) { return read(file, copy.get(), length); });
    if (count <= 0)
      return -1;
    std::memcpy(array->data() + offset, copy.get(), count);
    return count;
  }

  static void writeAll(Object *self, std::string_view bytes) {
    withFile(self, [&](int file) {
      for (ssize_t count; !bytes.empty(); bytes.remove_prefix(count))
        if ((count = write(file, bytes.data(), bytes.size())) == -1)
          return -1;
      return 0;
    });
  }

  template <typename... Append>
  static void writeByte(Object *self, int32_t value, Append...) {
    char byte = char(value);
    writeAll(self, {&byte, 1});
  }

  template <typename... Append>
  static void writeBytes(Object *self, ByteArray *bytes, int32_t offset,
                         int32_t length, Append...) {
    if (checkBounds(bytes, offset, length) && length > 0)
      writeAll(self, std::string(getBytes(bytes).substr(offset, length)));
  }

  static int64_t getPosition(Object *self) {
    return withFile(self, [](int file) { return lseek(file, 0, SEEK_CUR); });
  }

  static int64_t getLength(Object *self) {
    return withFile(self, [](int file) -> int64_t {
      struct stat status;
      return fstat(file, &status) ? -1 : status.st_size;
    });
  }
};
using Input = Stream<kInput>;
using Output = Stream<kOutput>;
using Random = Stream<kRandom>;
} // namespace

static void openInput(Object *self, String *name) {
  Input::open(self, name, O_RDONLY);
}

static void openOutput(Object *self, String *name, bool append) {
  Output::open(self, name, O_WRONLY | O_CREAT | (append ? O_APPEND : O_TRUNC));
}

static void openRandom(Object *self, String *name, int32_t mode) {
  enum { ReadWrite = 2, Sync = 4, DataSync = 8 };
  Random::open(self, name,
               (mode & ReadWrite ? O_RDWR | O_CREAT : O_RDONLY) |
                   (mode & Sync ? O_SYNC : 0) |
                   (mode & DataSync ? O_DSYNC : 0));
}

static int64_t skip(Object *self, int64_t count) {
  Input::withFile(self, [&](int file) { return lseek(file, count, SEEK_CUR); });
  return count;
}

static int32_t countAvailable(Object *self) {
  return Input::withFile(self, countReadable);
}

static bool isRegularFile(Object *, Object *descriptor) {
  struct stat status;
  return !fstat(descriptorNumber.get(descriptor), &status) &&
         S_ISREG(status.st_mode);
}

static void seek(Object *self, int64_t position) {
  Random::withFile(self,
                   [&](int file) { return lseek(file, position, SEEK_SET); });
}

static void setLength(Object *self, int64_t length) {
  Random::withFile(self, [&](int file) -> int64_t {
    if (ftruncate(file, length))
      return -1;
    return lseek(file, 0, SEEK_CUR) > length ? lseek(file, 0, SEEK_END) : 0;
  });
}

static void closeFile(int32_t file, int64_t = 0) {
  if (file > STDERR_FILENO) {
    if (close(file) && errno != EINTR)
      throwIOException();
  } else if (file != -1) {
    // No later file may take the number of a standard stream.
    if (int null = checkIO(open("/dev/null", O_WRONLY)); null != -1) {
      dup2(null, file);
      close(null);
    }
  }
}

static void closeDescriptor(Object *self) {
  closeFile(descriptorNumber.atomic(self).exchange(-1));
}

static void synchronize(Object *self) {
  int file = descriptorNumber.get(self);
  if (callBlocking([&] { return fsync(file); }))
    throwNew("Ljava/io/SyncFailedException;", "sync failed");
}

static bool isAppending(int32_t file) {
  int flags = fcntl(file, F_GETFL);
  return flags != -1 && flags & O_APPEND;
}

static int64_t getWindowsHandle(int32_t) { return -1; }

// clang-format off
DEXRT_NATIVES(Streams,
  native<openInput>(kInput, "open0"),
  native<Input::readByte>(kInput, "read0"),
  native<Input::readBytes>(kInput, "readBytes"),
  native<Input::getLength>(kInput, "length0"),
  native<Input::getPosition>(kInput, "position0"),
  native<skip>(kInput, "skip0"),
  native<countAvailable>(kInput, "available0"),
  native<isRegularFile>(kInput, "isRegularFile0"),
  native<openOutput>(kOutput, "open0"),
  native<Output::writeByte<bool>>(kOutput, "write"),
  native<Output::writeBytes<bool>>(kOutput, "writeBytes"),
  native<openRandom>(kRandom, "open0"),
  native<Random::readByte>(kRandom, "read0"),
  native<Random::readBytes>(kRandom, "readBytes0"),
  native<Random::writeByte<>>(kRandom, "write0"),
  native<Random::writeBytes<>>(kRandom, "writeBytes0"),
  native<Random::getPosition>(kRandom, "getFilePointer"),
  native<Random::getLength>(kRandom, "length0"),
  native<seek>(kRandom, "seek0"),
  native<setLength>(kRandom, "setLength0"),
  native<closeDescriptor>(kDescriptor, "close0"),
  native<synchronize>(kDescriptor, "sync0"),
  native<isAppending>(kDescriptor, "getAppend"),
  native<getWindowsHandle>(kDescriptor, "getHandle"),
  native<closeFile>("Ljava/io/FileCleanable;", "cleanupClose0"))
// clang-format on
