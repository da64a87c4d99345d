//===- ir-fuzzer.cpp - Whatever IR parses must print and parse again ------===//

#include "dexmlir/Driver/Program.h"
#include "mlir/Parser/Parser.h"

using namespace dexmlir;

/// Gives nothing unless the text is a valid program.
static std::optional<std::string> reprint(const std::string &text) {
  Options options;
  options.threads = 1;
  options.noCoreLibrary = true;
  std::unique_ptr<MLIRContext> context = createContext(options);
  context->getDiagEngine().registerHandler([](mlir::Diagnostic &) {});
  Program program(*context, options);
  auto module = mlir::parseSourceString<mlir::ModuleOp>(text, context.get());
  if (!module || llvm::errorToBool(program.load(*module, /*mayInline=*/false)))
    return std::nullopt;
  std::string printed;
  llvm::raw_string_ostream stream(printed);
  module->print(stream);
  return printed;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::optional<std::string> printed = reprint({data, data + size});
  if (printed && reprint(*printed) != printed)
    llvm::reportFatalInternalError("this does not read back the same:\n" +
                                   Twine(*printed));
  return 0;
}
