//===- Counter.h - What --hgraph-stats shows --------------------*- C++ -*-===//
//
// Release builds of LLVM compile llvm::Statistic and MLIR's pass statistics
// out.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_SUPPORT_COUNTER_H
#define DEXMLIR_SUPPORT_COUNTER_H

#include "dexmlir/Support/LLVM.h"

#include <atomic>

namespace dexmlir {

/// Declare it at file scope:
///
///   static Counter numHoisted("licm", "ops hoisted");
class Counter {
public:
  Counter(const char *pass, const char *what);

  void operator+=(uint64_t amount) {
    // Threads would fight over the cache line, so count only when asked to.
    if (enabled)
      value.fetch_add(amount, std::memory_order_relaxed);
  }
  void operator++() { *this += 1; }

  /// Call it while no other thread counts.
  static void enable(bool on = true) { enabled = on; }
  /// One line, `value pass: what`, for each counter that is not zero.
  static void printAll(raw_ostream &stream);

private:
  static inline bool enabled = false;
  static inline Counter *first = nullptr;

  const char *pass, *what;
  Counter *next;
  std::atomic<uint64_t> value = 0;
};

} // namespace dexmlir

#endif // DEXMLIR_SUPPORT_COUNTER_H
