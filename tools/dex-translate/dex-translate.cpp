//===- dex-translate.cpp - Between dex, hgraph IR and machine code --------===//

#include "dexmlir/Driver/CommandLine.h"
#include "dexmlir/Driver/Debugging.h"
#include "dexmlir/Driver/Depfile.h"
#include "dexmlir/Driver/Files.h"
#include "dexmlir/Driver/Inspector.h"
#include "dexmlir/Driver/Messages.h"
#include "dexmlir/Driver/Program.h"
#include "dexmlir/Driver/ReadIR.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace dexmlir;
namespace cl = llvm::cl;
using object::Format;

namespace {
enum class Action { DexToObject, DexToAsm, ImportDex, IRToObject, IRToAsm };
} // namespace

static Options options;
static cl::cat ours(getOptionCategory());
static cl::list<std::string> inputs(cl::Positional, ours,
                                    cl::desc("<input>..."));
static cl::opt<std::string> output("o", ours, cl::init("-"),
                                   cl::value_desc("file"),
                                   cl::desc("Where to write the output"));
static cl::opt<std::string>
    depfile("depfile", ours, cl::value_desc("file"),
            cl::desc("List the files that were read, for Make or Ninja"));
static cl::opt<Action> action(
    ours, cl::desc("Translation:"),
    cl::values(clEnumValN(Action::DexToObject, "dex-to-object",
                          "Dex, APKs and jars to an ELF object (the default)"),
               clEnumValN(Action::DexToAsm, "dex-to-asm",
                          "Dex, APKs and jars to assembly"),
               clEnumValN(Action::ImportDex, "import-dex",
                          "Dex, APKs and jars to IR, before SSA"),
               clEnumValN(Action::IRToObject, "hgraph-to-object",
                          "IR at any stage to an ELF object"),
               clEnumValN(Action::IRToAsm, "hgraph-to-asm",
                          "IR at any stage to assembly")));
static cl::opt<bool> emitBytecode("emit-bytecode", ours,
                                  cl::desc("Import to MLIR's bytecode"));
static cl::opt<bool>
    emitReproducer("emit-reproducer", ours,
                   cl::desc("Import with the callees and the pipeline, for "
                            "'dex-opt --run-reproducer'"));
static cl::opt<bool>
    resources("resources", ours,
              cl::desc("Embed the archives' other files (default: a jar's, but "
                       "not an APK's)"));

/// The other files are replaced just before the output, if `fill` succeeds.
static Error writeOutputs(const Program &program, Inspector &inspector,
                          function_ref<Error(llvm::raw_pwrite_stream &)> fill) {
  std::string rule;
  if (!depfile.empty())
    if (Error error =
            describeDependencies(program, *&inputs, output).moveInto(rule))
      return error;
  return writeOutput(output, [&](llvm::raw_pwrite_stream &stream) {
    if (Error error = fill(stream))
      return error;
    if (Error error = inspector.finish())
      return error;
    return writeText(depfile, rule);
  });
}

static Error loadDex(Program &program) {
  if (inputs.empty())
    return llvm::createStringError("no input files");
  std::vector<dex::Container> containers;
  for (StringRef path : inputs) {
    dex::OpenOptions wanted = {.readResources = resources.getNumOccurrences()
                                                    ? resources
                                                    : !path.ends_with(".apk"),
                               .requireDex = inputs.size() == 1};
    if (Error error = dex::openContainer(path, wanted)
                          .moveInto(containers.emplace_back()))
      return error;
  }
  return program.load(std::move(containers));
}

static Error importDex(Program &program, Inspector &inspector) {
  if (Error error = loadDex(program))
    return error;
  auto isWanted = [&](const Method &method) {
    return inspector.isChosen(method);
  };
  if (emitReproducer)
    return writeOutputs(program, inspector, [&](raw_ostream &stream) {
      return writeReproducer(program, isWanted, stream);
    });
  mlir::ModuleOp module = program.import(isWanted).release();
  llvm::BuryPointer(module.getOperation());
  program.reportClasses();
  for (auto method : module.getOps<hgraph::MethodOp>())
    if (failed(inspector.drawResult(method)))
      return llvm::make_error<ReportedError>();
  return writeOutputs(program, inspector, [&](raw_ostream &stream) -> Error {
    if (emitBytecode)
      return failed(mlir::writeBytecodeToFile(module, stream))
                 ? llvm::make_error<ReportedError>()
                 : Error::success();
    module.print(stream, mlir::OpPrintingFlags().assumeVerified());
    stream << '\n';
    return Error::success();
  });
}

static Error loadIR(Program &program, llvm::SourceMgr &sources) {
  if (inputs.size() > 1)
    return llvm::createStringError("IR comes as one file");
  std::string path = inputs.empty() ? "-" : inputs.front();
  auto buffer = readIR(path);
  if (!buffer)
    return buffer.takeError();
  sources.AddNewSourceBuffer(std::move(*buffer), llvm::SMLoc());
  mlir::ModuleOp module =
      mlir::parseSourceFile<mlir::ModuleOp>(sources, &program.getContext())
          .release();
  if (!module)
    return llvm::make_error<ReportedError>();
  llvm::BuryPointer(module.getOperation());
  return program.load(module, options.pipeline.level != OptLevel::O0 ||
                                  !options.pipeline.passes.empty());
}

static Error translate(Program &program, Inspector &inspector) {
  if (!depfile.empty() && (output == "-" || output == depfile))
    return llvm::createStringError("--depfile needs another file named by -o");
  if (Error error = checkOutputs(options, {output, depfile}, *&inputs))
    return error;
  llvm::SourceMgr sources;
  mlir::SourceMgrDiagnosticHandler handler(sources, &program.getContext());
  if (action == Action::ImportDex)
    return importDex(program, inspector);
  if (emitBytecode || emitReproducer)
    return llvm::createStringError(
        "--emit-bytecode and --emit-reproducer go with --import-dex");

  bool isText = action == Action::DexToAsm || action == Action::IRToAsm;
  bool isFromIR = action == Action::IRToObject || action == Action::IRToAsm;
  if (!isText && output == "-" && llvm::outs().is_displayed())
    return llvm::createStringError("name the object to write with -o");
  if (Error error = isFromIR ? loadIR(program, sources) : loadDex(program))
    return error;
  return writeOutputs(program, inspector, [&](llvm::raw_pwrite_stream &stream) {
    return compile(program, inspector, isText ? Format::Assembly : Format::Elf,
                   stream);
  });
}

int main(int argc, char **argv) {
  llvm::InitLLVM initialization(argc, argv);
  CommandLine commandLine({argv, size_t(argc)});
  registerProgramOptions(options);
  registerCompilerOptions(options);
  commandLine.parse(options,
                    "Translates between dex, hgraph IR and machine code.\n");
  Expected<Inspector> inspector = Inspector::create(options.inspection);
  if (!inspector)
    return reportOutcome(inspector.takeError());

  // Taking a large program apart again would only cost time.
  auto *program = new Program(*createContext(options).release(), options);
  llvm::BuryPointer(program);
  return reportOutcome(translate(*program, *inspector));
}
