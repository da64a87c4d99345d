//===- Process.cpp - Starting, watching and ending processes --------------===//

#include "natives/Support.h"

#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

using namespace dexrt;

/// Points at the `count` terminated strings of a block, and then at nothing.
static void appendStrings(std::vector<char *> &pointers, std::string &block,
                          int32_t count) {
  for (char *next = block.data(); count-- > 0; next += std::strlen(next) + 1)
    pointers.push_back(next);
  pointers.push_back(nullptr);
}

/// An entry of `files` that is -1 asks for a pipe, and gets this side's end of
/// it. Any other is the file for the child, and becomes -1.
static int32_t spawn(Object *, int32_t, ByteArray *, ByteArray *programBytes,
                     ByteArray *argumentBytes, int32_t argumentCount,
                     ByteArray *variableBytes, int32_t variableCount,
                     ByteArray *folder, IntArray *files, bool mergesErrors) {
  std::string program(getBytes(programBytes));
  std::string argumentBlock(getBytes(argumentBytes));
  std::string variableBlock(variableBytes ? getBytes(variableBytes) : "");
  std::vector<char *> arguments = {program.data()}, variables;
  appendStrings(arguments, argumentBlock, argumentCount);
  appendStrings(variables, variableBlock, variableCount);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  std::vector<int> childEnds;
  int error = 0;
  for (int stream = 0; stream < 3; ++stream) {
    int file = std::exchange(files->data()[stream], -1), ends[2];
    if (file == -1 && pipe2(ends, O_CLOEXEC)) {
      error = errno;
    } else if (file == -1) {
      childEnds.push_back(file = ends[stream != STDIN_FILENO]);
      files->set(stream, ends[stream == STDIN_FILENO]);
    }
    bool isMerged = mergesErrors && stream == STDERR_FILENO;
    posix_spawn_file_actions_adddup2(&actions, isMerged ? STDOUT_FILENO : file,
                                     stream);
  }
  if (folder)
    posix_spawn_file_actions_addchdir_np(&actions, folder->getBytes());

  pid_t child = -1;
  if (!error)
    error = posix_spawnp(&child, program.c_str(), &actions, nullptr,
                         arguments.data(),
                         variableBytes ? variables.data() : environ);
  posix_spawn_file_actions_destroy(&actions);
  for (int end : childEnds)
    close(end);
  if (!error)
    return child;
  for (int end : files->elements())
    if (end != -1)
      close(end);
  return throwNew("Ljava/io/IOException;", "error=%d, %s", error,
                  std::strerror(error));
}

static int32_t waitForExit(int64_t process, bool reaps) {
  constexpr int32_t notAChild = -2;
  siginfo_t info = {};
  if (callBlocking([&] {
        return waitid(P_PID, process, &info, WEXITED | (reaps ? 0 : WNOWAIT));
      }))
    return errno == ECHILD ? notAChild : -1;
  return info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
}

namespace {
struct ProcessStatus {
  int64_t parent = -1;
  /// Java only compares this, to tell a process from a later one with its id.
  int64_t startTime = -1;
};
} // namespace

static ProcessStatus getStatus(int64_t process) {
  std::string path = "/proc/" + std::to_string(process) + "/stat";
  ProcessStatus status;
  if (FILE *file = std::fopen(path.c_str(), "re")) {
    char line[1024] = {};
    std::fread(line, 1, sizeof(line) - 1, file);
    std::fclose(file);
    // The fourth and the 22nd field. The second is a name in parentheses.
    if (char *rest = std::strrchr(line, ')'))
      std::sscanf(rest,
                  ") %*s %ld %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s "
                  "%*s %*s %*s %*s %*s %ld",
                  &status.parent, &status.startTime);
  }
  return status;
}

static int64_t getStartTime(int64_t process) {
  return getStatus(process).startTime;
}

/// A start time of zero matches any.
static bool isSameProcess(int64_t process, int64_t startTime) {
  return startTime == 0 || startTime == getStartTime(process);
}

static int64_t getParent(int64_t process, int64_t startTime) {
  return isSameProcess(process, startTime) ? getStatus(process).parent : -1;
}

static bool destroy(int64_t process, int64_t startTime, bool forcibly) {
  return isSameProcess(process, startTime) &&
         kill(process, forcibly ? SIGKILL : SIGTERM) == 0;
}

/// Lists the children of `parent`, or all processes if it is zero. Returns
/// their number, even if the arrays are too short.
static int32_t listProcesses(int64_t parent, LongArray *ids, LongArray *parents,
                             LongArray *startTimes) {
  int32_t count = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end;
       entry != end; entry.increment(error)) {
    int64_t id = std::atol(entry->path().filename().c_str());
    ProcessStatus status = getStatus(id);
    if (status.parent == -1 || (parent && status.parent != parent))
      continue;
    for (auto [array, value] : {std::pair(ids, id),
                                {parents, status.parent},
                                {startTimes, status.startTime}})
      if (array && count < array->length)
        array->set(count, value);
    ++count;
  }
  return count;
}

static int64_t getCurrentProcess() { return getpid(); }

static constexpr char kHandle[] = "Ljava/lang/ProcessHandleImpl;";
static constexpr char kProcess[] = "Ljava/lang/ProcessImpl;";

// clang-format off
DEXRT_NATIVES(Process,
  native<needsNoSetUp>(kProcess, "init"),
  native<spawn>(kProcess, "forkAndExec"),
  native<waitForExit>(kHandle, "waitForProcessExit0"),
  native<getCurrentProcess>(kHandle, "getCurrentPid0"),
  native<getStartTime>(kHandle, "isAlive0"),
  native<getParent>(kHandle, "parent0"),
  native<destroy>(kHandle, "destroy0"),
  native<listProcesses>(kHandle, "getProcessPids0"))
// clang-format on
