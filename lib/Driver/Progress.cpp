//===- Progress.cpp - A line on the terminal during long work -------------===//

#include "dexmlir/Driver/Progress.h"

#include "llvm/Support/raw_ostream.h"

#include <atomic>

using namespace dexmlir;

/// How many columns the line takes now.
static std::atomic<size_t> width;

Progress::Progress(const Twine &activity, size_t total)
    : activity(activity.str()), total(total) {
  show();
}

void Progress::advance(size_t amount) {
  size_t before = std::exchange(done, done + amount);
  if (100 * done / total != 100 * before / total)
    show();
}

void Progress::show() {
  if (!llvm::errs().is_displayed())
    return;
  std::string line =
      activity + (total ? ": " + std::to_string(100 * done / total) + "%" : "");
  width = line.size();
  llvm::errs() << "\r" + line;
}

void Progress::erase() {
  if (size_t columns = width.exchange(0))
    llvm::errs() << "\r" + std::string(columns, ' ') + "\r";
}
