//===- Channels.cpp - File channels and mapped files ----------------------===//

#include "natives/Support.h"

#include <algorithm>
#include <climits>
#include <csignal>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

using namespace dexrt;

namespace {
/// The results in sun.nio.ch.IOStatus.
enum Status {
  EndOfFile = -1,
  Unavailable = -2,
  Interrupted = -3,
  UnsupportedCase = -6
};
} // namespace

/// Makes one attempt at a call on the descriptor's file, since Java closes a
/// channel by interrupting its calls. Returns the result or a Status.
template <typename Call> static int64_t attempt(Object *descriptor, Call call) {
  int file = descriptorNumber.get(descriptor);
  int64_t result;
  {
    BlockingRegion region;
    result = call(file);
  }
  if (result != -1)
    return result;
  if (errno == EAGAIN || errno == EINTR)
    return errno == EAGAIN ? Unavailable : Interrupted;
  return throwIOException();
}

template <auto Function, typename Result, typename Buffer, typename... Position>
static Result writeWith(Object *descriptor, int64_t buffer, int32_t size,
                        Position... position) {
  return attempt(descriptor, [&](int file) {
    return Function(file, pointerTo<Buffer>(buffer), size, position...);
  });
}

template <auto Function, typename Result, typename Buffer, typename... Position>
static Result readWith(Object *descriptor, int64_t buffer, int32_t size,
                       Position... position) {
  Result count = writeWith<Function, Result, Buffer>(descriptor, buffer, size,
                                                     position...);
  return count ? count : EndOfFile;
}

static int32_t force(Object *descriptor, bool withMetadata) {
  return attempt(descriptor, withMetadata ? fsync : fdatasync);
}

/// A negative position only asks for the current one.
static int64_t seek(Object *descriptor, int64_t position) {
  return attempt(descriptor, [&](int file) {
    return position < 0 ? lseek(file, 0, SEEK_CUR)
                        : lseek(file, position, SEEK_SET);
  });
}

static int32_t truncateFile(Object *descriptor, int64_t size) {
  return attempt(descriptor, [&](int file) { return ftruncate(file, size); });
}

static int64_t getSize(Object *descriptor) {
  return attempt(descriptor, [](int file) -> int64_t {
    struct stat status;
    return fstat(file, &status) ? -1 : status.st_size;
  });
}

static int32_t countAvailable(Object *descriptor) {
  return attempt(descriptor, countReadable);
}

/// Whether it is a device, a pipe or a socket.
static bool isOther(Object *descriptor) {
  return attempt(descriptor, [](int file) -> int64_t {
    struct stat status;
    return fstat(file, &status)
               ? -1
               : !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
  });
}

static int64_t setLock(Object *descriptor, int command, short type,
                       int64_t position, int64_t size) {
  struct flock range = {};
  range.l_type = type;
  range.l_start = position;
  range.l_len = size == INT64_MAX ? 0 : size;
  return attempt(descriptor,
                 [&](int file) { return fcntl(file, command, &range); });
}

static int32_t lock(Object *descriptor, bool waits, int64_t position,
                    int64_t size, bool isShared) {
  enum { NoLock = -1, Locked = 0, LockInterrupted = 2 };
  int64_t status = setLock(descriptor, waits ? F_SETLKW : F_SETLK,
                           isShared ? F_RDLCK : F_WRLCK, position, size);
  return status == Unavailable   ? NoLock
         : status == Interrupted ? LockInterrupted
                                 : Locked;
}

static void unlock(Object *descriptor, int64_t position, int64_t size) {
  setLock(descriptor, F_SETLK, F_UNLCK, position, size);
}

static void closeFile(int32_t file) {
  if (file != -1 && close(file) && errno != EINTR)
    throwIOException();
}
static void closeDescriptor(Object *descriptor) {
  closeFile(descriptorNumber.get(descriptor));
}

/// Lets go of the file but keeps its number, which other threads may still use.
static void detach(Object *descriptor) {
  static int null = open("/dev/null", O_RDWR | O_CLOEXEC);
  checkIO(dup3(null, descriptorNumber.get(descriptor), O_CLOEXEC));
}

static int64_t map(Object *descriptor, int32_t mode, int64_t position,
                   int64_t size, bool isSynchronous) {
  enum { ReadOnly, ReadWrite, Private };
  void *address =
      mmap(nullptr, size, mode == ReadOnly ? PROT_READ : PROT_READ | PROT_WRITE,
           isSynchronous     ? MAP_SHARED_VALIDATE | MAP_SYNC
           : mode == Private ? MAP_PRIVATE
                             : MAP_SHARED,
           descriptorNumber.get(descriptor), position);
  if (address != MAP_FAILED)
    return addressOf(address);
  return errno == ENOMEM ? throwOutOfMemory("Map failed") : throwIOException();
}

static int32_t unmap(int64_t address, int64_t size) {
  return checkIO(munmap(pointerTo(address), size));
}

template <int Advice> static void advise(int64_t address, int64_t size) {
  checkIO(madvise(pointerTo(address), size, Advice));
}

static bool isLoaded(int64_t address, int64_t size, int64_t pageCount) {
  std::vector<unsigned char> pages(pageCount + 1);
  checkIO(mincore(pointerTo(address), size, pages.data()));
  return std::all_of(pages.begin(), pages.end() - 1,
                     [](unsigned char page) { return page & 1; });
}

static void forceMapping(Object *, int64_t address, int64_t size) {
  checkIO(
      callBlocking([&] { return msync(pointerTo(address), size, MS_SYNC); }));
}

static int64_t transferTo(Object *source, int64_t position, int64_t count,
                          Object *target, bool appends) {
  int to = descriptorNumber.get(target);
  return attempt(source, [&](int from) -> int64_t {
    ssize_t sent = sendfile(to, from, &position, count);
    return sent == -1 && errno == EINVAL ? int64_t(UnsupportedCase) : sent;
  });
}

/// Java then copies through a buffer.
static int64_t transferFrom(Object *, Object *, int64_t, int64_t, bool) {
  return UnsupportedCase;
}

static void identify(Object *descriptor, Array<int64_t> *key) {
  struct stat status;
  if (checkIO(fstat(descriptorNumber.get(descriptor), &status)) == 0) {
    key->data()[0] = status.st_dev;
    key->data()[1] = status.st_ino;
  }
}

/// The end for reading is in the upper half.
static int64_t makePipe(bool blocks) {
  int ends[2] = {};
  checkIO(pipe2(ends, O_CLOEXEC | (blocks ? 0 : O_NONBLOCK)));
  return int64_t(ends[0]) << 32 | ends[1];
}

static void setBlocking(Object *descriptor, bool blocks) {
  int file = descriptorNumber.get(descriptor), flags = fcntl(file, F_GETFL);
  checkIO(
      fcntl(file, F_SETFL, blocks ? flags & ~O_NONBLOCK : flags | O_NONBLOCK));
}

static int32_t getNumber(Object *descriptor) {
  return descriptorNumber.get(descriptor);
}
static void setNumber(Object *descriptor, int32_t file) {
  descriptorNumber.set(descriptor, file);
}
static int32_t getFileLimit() {
  return std::min<long>(sysconf(_SC_OPEN_MAX), INT32_MAX);
}
static int64_t getPageSize() { return sysconf(_SC_PAGESIZE); }

static int getInterruptSignal() { return SIGRTMAX - 2; }

static void prepareInterrupts() {
  struct sigaction action = {};
  action.sa_handler = [](int) {};
  action.sa_flags = SA_ONSTACK;
  checkIO(sigaction(getInterruptSignal(), &action, nullptr));
}
static int64_t getNativeThread() { return pthread_self(); }
static void interrupt(int64_t thread) {
  pthread_kill(thread, getInterruptSignal());
}

template <auto Value> static auto constant() { return Value; }

static constexpr char kDispatcher[] = "Lsun/nio/ch/UnixDispatcher;";
static constexpr char kFile[] = "Lsun/nio/ch/UnixFileDispatcherImpl;";
static constexpr char kLinux[] = "Lsun/nio/ch/FileDispatcherImpl;";
/// It serves pipes too.
static constexpr char kSocket[] = "Lsun/nio/ch/SocketDispatcher;";
static constexpr char kMapping[] = "Ljava/nio/MappedMemoryUtils;";
static constexpr char kThread[] = "Lsun/nio/ch/NativeThread;";
static constexpr char kUtil[] = "Lsun/nio/ch/IOUtil;";

// clang-format off
DEXRT_NATIVES(Channels,
  native<readWith<read, int32_t, char>>(kFile, "read0"),
  native<readWith<pread, int32_t, char, int64_t>>(kFile, "pread0"),
  native<readWith<readv, int64_t, iovec>>(kFile, "readv0"),
  native<writeWith<write, int32_t, char>>(kFile, "write0"),
  native<writeWith<pwrite, int32_t, char, int64_t>>(kFile, "pwrite0"),
  native<writeWith<writev, int64_t, iovec>>(kFile, "writev0"),
  native<force>(kFile, "force0"),
  native<seek>(kFile, "seek0"),
  native<truncateFile>(kFile, "truncate0"),
  native<getSize>(kFile, "size0"),
  native<lock>(kFile, "lock0"),
  native<unlock>(kFile, "release0"),
  native<countAvailable>(kFile, "available0"),
  native<isOther>(kFile, "isOther0"),
  native<closeFile>(kFile, "closeIntFD"),
  native<getPageSize>(kFile, "allocationGranularity0"),
  native<map>(kFile, "map0"),
  native<unmap>(kFile, "unmap0"),

  native<readWith<read, int32_t, char>>(kSocket, "read0"),
  native<readWith<readv, int64_t, iovec>>(kSocket, "readv0"),
  native<writeWith<write, int32_t, char>>(kSocket, "write0"),
  native<writeWith<writev, int64_t, iovec>>(kSocket, "writev0"),

  native<needsNoSetUp>(kDispatcher, "init"),
  native<closeDescriptor>(kDispatcher, "close0"),
  native<detach>(kDispatcher, "preClose0"),

  native<needsNoSetUp>(kLinux, "init0"),
  native<transferTo>(kLinux, "transferTo0"),
  native<transferFrom>(kLinux, "transferFrom0"),

  native<isLoaded>(kMapping, "isLoaded0"),
  native<advise<MADV_WILLNEED>>(kMapping, "load0"),
  native<advise<MADV_DONTNEED>>(kMapping, "unload0"),
  native<forceMapping>(kMapping, "force0"),
  native<identify>("Lsun/nio/ch/FileKey;", "init"),
  native<makePipe>(kUtil, "makePipe"),
  native<setBlocking>(kUtil, "configureBlocking"),
  native<getNumber>(kUtil, "fdVal"),
  native<setNumber>(kUtil, "setfdVal"),
  native<getFileLimit>(kUtil, "fdLimit"),
  native<constant<IOV_MAX>>(kUtil, "iovMax"),
  native<constant<int64_t(INT32_MAX)>>(kUtil, "writevMax"),
  native<prepareInterrupts>(kThread, "init"),
  native<getNativeThread>(kThread, "current0"),
  native<interrupt>(kThread, "signal0"),
  native<constant<true>>(kThread, "supportPendingSignals0"))
// clang-format on
