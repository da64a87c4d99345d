//===- import-fuzzer.cpp - Whatever dex is accepted must compile ----------===//
//
// The IR verifier runs after the importer and after each pass, so code that
// the bytecode verifier should have refused shows as ill-typed IR.
//
//===----------------------------------------------------------------------===//

#include "SealedDex.h"
#include "dexmlir/Driver/Inspector.h"
#include "dexmlir/Driver/Program.h"
#include "llvm/Support/xxhash.h"

using namespace dexmlir;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::optional<dex::Container> input = openSealed(data, size);
  if (!input)
    return 0;
  Options options;
  options.threads = 1;
  options.noCoreLibrary = true;
  options.target = llvm::xxh3_64bits({data, size}) & 1 ? "aarch64" : "x86_64";
  options.debugInfo = options.verifyEach = true;
  options.pipeline.checkAllocation = true;
  std::unique_ptr<MLIRContext> context = createContext(options);
  Program program(*context, options);
  std::vector<dex::Container> inputs;
  inputs.push_back(std::move(*input));
  if (llvm::errorToBool(program.load(std::move(inputs))))
    return 0;
  llvm::raw_null_ostream nowhere;
  Inspector inspector = llvm::cantFail(Inspector::create(options.inspection));
  if (Error error = compile(program, inspector, object::Format::Elf, nowhere))
    llvm::reportFatalInternalError(std::move(error));
  return 0;
}
