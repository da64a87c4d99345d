//===- Progress.h - A line on the terminal during long work -----*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_PROGRESS_H
#define DEXMLIR_DRIVER_PROGRESS_H

#include "dexmlir/Support/LLVM.h"

namespace dexmlir {

/// Says what the tool is doing while it lives, if standard error is a terminal.
/// There is one line, so only one may live at a time.
class Progress {
public:
  /// With a `total`, a percentage follows the activity.
  explicit Progress(const Twine &activity, size_t total = 0);
  ~Progress() { erase(); }

  /// Only one thread at a time may call it.
  void advance(size_t amount);

  /// Makes way for a message. The line comes back with the next percent.
  static void erase();

private:
  void show();

  std::string activity;
  size_t total, done = 0;
};

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_PROGRESS_H
