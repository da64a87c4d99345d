//===- Profile.cpp - The counters of --profile-generate -------------------===//

#include "vm/Profile.h"

#include "dexmlir/ABI/Profile.h"
#include "vm/Classes.h"

#include <algorithm>
#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <mutex>
#include <unistd.h>
#include <vector>

using namespace dexrt;
using abi::Counter;

// Threads may lose each other's counts, which a profile can bear.
extern "C" void dexrt_count_receiver(Class *type, Counter *row) {
  for (Counter *last = row + Counter::kRowsOfCall - 1; row != last; ++row) {
    if (!row->subject)
      row->subject = addressOf(type);
    if (row->subject == addressOf(type))
      break;
  }
  ++row->count;
}

static void print(std::FILE *file, const Counter &counter) {
  const Method *method = counter.method;
  if (counter.pc == Counter::kEntryPc)
    std::fprintf(file, "method\t%s->%s%s\t%" PRIu32,
                 method->owner->descriptor.get(), method->name.get(),
                 method->descriptor.get(), counter.checksum);
  else if (!counter.isCall)
    std::fprintf(file, "branch\t%" PRIu32 "\t%" PRIu32, counter.pc,
                 counter.subject);
  else
    std::fprintf(file, "call\t%" PRIu32 "\t%s", counter.pc,
                 counter.subject
                     ? pointerTo<Class>(counter.subject)->descriptor.get()
                     : "other");
  std::fprintf(file, "\t%" PRIu64 "\n", counter.count);
}

static bool save(std::span<const Counter> counters, const char *path) {
  std::FILE *file = std::fopen(path, "wx");
  if (!file)
    return false;
  std::fprintf(file, "%s\t%u\n", abi::kProfileMagic, abi::kProfileVersion);
  for (const Counter &counter : counters)
    print(file, counter);
  bool hasFailed = std::ferror(file);
  return std::fclose(file) == 0 && !hasFailed;
}

void dexrt::writeProfile() {
  // A second thread that ends the program must not cut the first one short.
  static std::mutex mutex;
  std::lock_guard lock(mutex);

  std::vector<Counter> counters;
  for (abi::Image *image : getImages())
    for (Counter counter :
         std::span(image->counters.get(), image->counterCount))
      if (counter.count)
        counters.push_back(counter);
  // The entry of a method comes before its other events.
  std::ranges::sort(counters, {}, [](const Counter &counter) {
    return std::tuple(counter.method.address, counter.pc + 1, counter.subject);
  });
  if (counters.empty())
    return;

  std::string scratch = abi::kProfileName + ("." + std::to_string(getpid()));
  if (save(counters, scratch.c_str()) &&
      std::rename(scratch.c_str(), abi::kProfileName) == 0)
    return;
  std::fprintf(stderr, "%s: error: cannot write %s: %m\n",
               program_invocation_short_name, abi::kProfileName);
  std::remove(scratch.c_str());
}
