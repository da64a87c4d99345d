//===- dexc.cpp - From sources or dex to a program ------------------------===//

#include "dexmlir/Driver/Toolchain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

using namespace dexmlir;
namespace cl = llvm::cl;

enum class Product { Dex };

static cl::list<std::string> inputs(cl::Positional, cl::OneOrMore,
                                    cl::desc("<input>..."));
static cl::opt<std::string> output("o", cl::Required, cl::desc("Output file"));
static cl::opt<Product>
    product("emit", cl::Required, cl::desc("What to make"),
            cl::values(clEnumValN(Product::Dex, "dex", "A jar of dex")));
static cl::opt<bool> debuggable("debuggable", cl::desc("Keep local variables"));

static Error run() {
  Expected<ScratchFile> jar = ScratchFile::createFor(output);
  if (!jar)
    return jar.takeError();
  ConversionOptions options;
  options.debuggable = debuggable;
  if (Error error = convertToDex(*&inputs, jar->getPath(), options))
    return error;
  return jar->keep();
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  cl::ParseCommandLineOptions(argc, argv);
  return reportOutcome("dexc", run());
}
