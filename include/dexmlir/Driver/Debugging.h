//===- Debugging.h - Finding the guilty pass and replaying it ---*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_DEBUGGING_H
#define DEXMLIR_DRIVER_DEBUGGING_H

#include "dexmlir/Driver/Program.h"

namespace dexmlir {

/// While it lives, only the first `limit` optimizations run, where one is a
/// pass on a method. Passes that code generation needs always run. At its end
/// it names the last that ran. The count is only repeatable on one thread.
class PassLimit {
public:
  PassLimit(MLIRContext &context, unsigned limit);
  ~PassLimit();

private:
  MLIRContext &context;
  unsigned count = 0;
  std::string lastPass;
  const MethodRef *lastMethod = nullptr;
};

/// Writes a module for `dex-opt --run-reproducer`: the methods that are
/// `wanted`, the callees that the inliner looks at, and the pipeline. To find
/// the callees it runs the pipeline, and survives if that crashes.
Error writeReproducer(Program &program,
                      function_ref<bool(const Method &)> wanted,
                      raw_ostream &stream);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_DEBUGGING_H
