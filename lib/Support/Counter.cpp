//===- Counter.cpp - What --hgraph-stats shows ----------------------------===//

#include "dexmlir/Support/Counter.h"

#include "llvm/Support/Format.h"

using namespace dexmlir;

Counter::Counter(const char *pass, const char *what)
    : pass(pass), what(what), next(std::exchange(first, this)) {}

void Counter::printAll(raw_ostream &stream) {
  SmallVector<const Counter *> counters;
  for (const Counter *counter = first; counter; counter = counter->next)
    if (counter->value)
      counters.push_back(counter);
  std::ranges::sort(counters, std::less(), [](const Counter *counter) {
    return std::pair<StringRef, StringRef>(counter->pass, counter->what);
  });
  for (const Counter *counter : counters)
    stream << llvm::format_decimal(int64_t(counter->value), 9) << ' '
           << counter->pass << ": " << counter->what << '\n';
}
