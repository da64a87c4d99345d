//===- System.cpp - Start-up, time, signals and the environment -----------===//

#include "natives/Support.h"
#include "vm/Arguments.h"
#include "vm/Program.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <ctime>
#include <sched.h>
#include <semaphore.h>
#include <sys/utsname.h>
#include <termios.h>
#include <unistd.h>

using namespace dexrt;

static void ignoreSignal(int) {}

void dexrt::startLibrary() {
  static constinit KnownMethod boot("Ljava/lang/System;", "initPhase1");
  // Writing to a closed pipe is an IOException. Unlike SIG_IGN, a handler does
  // not pass to the programs that this one starts.
  std::signal(SIGPIPE, ignoreSignal);
  std::signal(SIGXFSZ, ignoreSignal);
  boot.call();
}

static Method *findMain(Class *type) {
  for (const char *descriptor : {"([Ljava/lang/String;)V", "()V"})
    if (Method *main = findMethod(type, "main", descriptor);
        main && !(main->accessFlags & abi::AccPrivate))
      return main;
  return throwLinkageError(abi::LinkageError::NoSuchMethod,
                           "void %s.main(java.lang.String[])",
                           getClassName(type).c_str());
}

/// The receiver of a main method that is not static.
static Object *makeReceiver(Class *type) {
  Method *constructor = findDeclaredMethod(type, "<init>", "()V");
  if (!constructor || (constructor->accessFlags & abi::AccPrivate))
    return throwLinkageError(abi::LinkageError::NoSuchMethod,
                             "void %s.<init>()", getClassName(type).c_str());
  Value receiver;
  return construct(constructor, {&receiver, 1});
}

void dexrt::runMain(const char *mainClass, std::span<char *> arguments) {
  Class *type = resolveClass(mainClass);
  Method *main = type ? findMain(type) : nullptr;
  if (!main || !initializeClass(type))
    return;
  bool isStatic = main->accessFlags & abi::AccStatic;
  Handle receiver = isStatic ? nullptr : makeReceiver(type);
  if (isExceptionPending())
    return;
  Object *strings = newStringArray(
      std::vector<std::string>(arguments.begin() + 1, arguments.end()));
  Value values[] = {receiver.get(), strings};
  if (!isExceptionPending())
    invoke(main, std::span(values).subspan(
                     isStatic, Signature(main).getArguments().size()));
}

/// Where Debian's HotSpot looks for libraries.
static std::string getLibraryPath(const std::string &machine) {
  const char *first = std::getenv("LD_LIBRARY_PATH");
  std::string own = "/lib/" + machine + "-linux-gnu";
  return (first ? first + std::string(":") : "") +
         "/usr/java/packages/lib:/usr" + own + "/jni:" + own + ":/usr" + own +
         ":/usr/lib/jni:/lib:/usr/lib";
}

/// Each `key=value`. Later ones override earlier ones.
static Array<String *> *getHostProperties() {
  using namespace std::string_literals;
  utsname system;
  uname(&system);
  std::vector<Account> users = readUsers();
  auto user = std::ranges::find(users, getuid(), &Account::id);
  bool isKnown = user != users.end();
  char *folder = getcwd(nullptr, 0);
  std::vector<std::string> properties = {
      "os.name="s + system.sysname,
      "os.version="s + system.release,
      "os.arch="s + (system.machine == "x86_64"s ? "amd64" : system.machine),
      "java.library.path=" + getLibraryPath(system.machine),
      "user.name=" + (isKnown ? user->name : "?"),
      "user.home=" + (isKnown ? user->home : "?"),
      "user.dir="s + (folder ? folder : "/")};
  std::free(folder);
  std::ranges::copy(getOptions().properties, std::back_inserter(properties));
  return newStringArray(properties);
}

static String *getVariable(String *name) {
  const char *value = std::getenv(toUtf8(name).c_str());
  return value ? newString(value) : nullptr;
}

/// A name and a value for each variable.
static Array<ByteArray *> *getEnvironment() {
  static constinit KnownClass bytesClass("[B");
  std::vector<std::string_view> parts;
  for (char **entry = environ; *entry; ++entry)
    if (char *equals = std::strchr(*entry, '='))
      parts.insert(parts.end(), {{*entry, equals}, equals + 1});
  Handle array = newObjectArray<ByteArray *>(bytesClass, parts.size());
  for (size_t index = 0; index < parts.size() && !isExceptionPending(); ++index)
    if (ByteArray *bytes = newByteArray(parts[index]))
      array->set(index, bytes);
  return array;
}

static constexpr int64_t kNanosPerSecond = 1'000'000'000;

static timespec getTimeOfDay() {
  timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return now;
}

static int64_t getTimeMillis() {
  timespec now = getTimeOfDay();
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

/// The nanoseconds since that second, or -1 if it is too far off.
static int64_t getNanosSince(int64_t second) {
  timespec now = getTimeOfDay();
  if (second <= now.tv_sec - UINT32_MAX || second >= now.tv_sec + UINT32_MAX)
    return -1;
  return (now.tv_sec - second) * kNanosPerSecond + now.tv_nsec;
}

static int32_t getZoneOffsetSeconds() {
  time_t now = time(nullptr);
  tm local;
  return localtime_r(&now, &local) ? local.tm_gmtoff : 0;
}

static int32_t countProcessors(Object *) {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof(allowed), &allowed) == 0
             ? CPU_COUNT(&allowed)
             : sysconf(_SC_NPROCESSORS_ONLN);
}

static int32_t getPageSize() { return sysconf(_SC_PAGESIZE); }
static void halt(int32_t status) { haltProgram(status); }
template <auto Get> static int64_t getId() { return Get(); }

static bool isTerminal(int32_t file) { return isatty(file); }
static int32_t getTerminalMask() {
  return isTerminal(0) | isTerminal(1) << 1 | isTerminal(2) << 2;
}

/// Returns whether echo was on.
static bool setEcho(bool isOn) {
  termios mode;
  if (checkIO(tcgetattr(STDIN_FILENO, &mode)))
    return false;
  bool wasOn = mode.c_lflag & ECHO;
  mode.c_lflag = isOn ? mode.c_lflag | ECHO : mode.c_lflag & ~ECHO;
  checkIO(tcsetattr(STDIN_FILENO, TCSANOW, &mode));
  return wasOn;
}

static int32_t findSignal(String *name) {
  std::string text = toUtf8(name);
  for (int number = 1; number < NSIG; ++number)
    if (const char *known = sigabbrev_np(number); known && text == known)
      return number;
  return -1;
}

namespace {
/// Signals that have arrived, until a Java thread takes them.
struct SignalQueue {
  SignalQueue() { sem_init(&arrivals, 0, 0); }

  sem_t arrivals;
  std::atomic<unsigned> counts[NSIG] = {};
} signalQueue;
} // namespace

static void enqueueSignal(int number) {
  ++signalQueue.counts[number];
  sem_post(&signalQueue.arrivals);
}

static int32_t takeSignal() {
  callBlocking([] { return sem_wait(&signalQueue.arrivals); });
  int number = 1;
  while (signalQueue.counts[number] == 0)
    ++number;
  --signalQueue.counts[number];
  return number;
}

/// Sets a handler and returns the old one, or -1. Java numbers SIG_DFL as 0,
/// SIG_IGN as 1 and its own as 2.
static int64_t setSignalHandler(int32_t number, int64_t handler) {
  constexpr int64_t javaHandler = 2;
  struct sigaction action = {}, old;
  if (number == SIGSEGV || number == SIGBUS || number == SIGFPE ||
      number == SIGILL || sigaction(number, nullptr, &old))
    return -1;
  // A program run under nohup stays deaf to these.
  if (old.sa_handler == SIG_IGN &&
      (number == SIGHUP || number == SIGINT || number == SIGTERM))
    return int64_t(SIG_IGN);
  action.sa_handler =
      handler == javaHandler ? enqueueSignal : sighandler_t(handler);
  action.sa_flags = SA_RESTART | SA_ONSTACK;
  if (sigaction(number, &action, nullptr))
    return -1;
  return old.sa_handler == enqueueSignal ? javaHandler
                                         : int64_t(old.sa_handler);
}

static void raiseSignal(int32_t number) { raise(number); }

static constexpr char kHost[] = "Ldexrt/Host;";
static constexpr char kSignal[] = "Ljdk/internal/misc/Signal;";
static constexpr char kSystem[] = "Ljava/lang/System;";
static constexpr char kVm[] = "Ljdk/internal/misc/VM;";

// clang-format off
DEXRT_NATIVES(System,
  native<getHostProperties>(kHost, "properties"),
  native<getVariable>(kHost, "variable"),
  native<getZoneOffsetSeconds>(kHost, "zoneOffsetSeconds"),
  native<getPageSize>(kHost, "pageSize"),
  native<getEnvironment>("Ljava/lang/ProcessEnvironment;", "environ"),
  native<getTimeMillis>(kSystem, "currentTimeMillis"),
  native<getMonotonicNanos>(kSystem, "nanoTime"),
  native<getNanosSince>(kVm, "getNanoTimeAdjustment"),
  native<getId<getuid>>(kVm, "getuid"),
  native<getId<geteuid>>(kVm, "geteuid"),
  native<getId<getgid>>(kVm, "getgid"),
  native<getId<getegid>>(kVm, "getegid"),
  native<countProcessors>("Ljava/lang/Runtime;", "availableProcessors"),
  native<halt>("Ljava/lang/Shutdown;", "halt0"),
  native<getTerminalMask>("Ljava/io/Console;", "ttyStatus"),
  native<setEcho>("Ljdk/internal/io/JdkConsoleImpl;", "echo"),
  native<findSignal>(kSignal, "findSignal0"),
  native<setSignalHandler>(kSignal, "setHandler"),
  native<takeSignal>(kSignal, "take"),
  native<raiseSignal>(kSignal, "raise0"))
// clang-format on
