//===- dexc.cpp - From sources or dex to a program ------------------------===//

#include "dexmlir/Driver/CommandLine.h"
#include "dexmlir/Driver/Inspector.h"
#include "dexmlir/Driver/Program.h"
#include "dexmlir/Driver/Toolchain.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace dexmlir;
namespace cl = llvm::cl;

namespace {
enum class Product { Program, Dex };

struct SortedInputs {
  std::vector<dex::Container> containers;
  std::vector<std::string> unconverted, objects;
};
} // namespace

static Options options;
static cl::cat ours(getOptionCategory());
static cl::list<std::string> inputs(cl::Positional, ours,
                                    cl::desc("<input>... [-- <argument>...]"));
static cl::opt<std::string> output("o", ours, cl::value_desc("file"),
                                   cl::desc("Where to write the output"));
static cl::opt<bool> run("run", ours,
                         cl::desc("Run the program, with what follows '--'"));
static cl::opt<Product>
    product("emit", ours, cl::desc("What to make"),
            cl::values(clEnumValN(Product::Program, "program", "An executable"),
                       clEnumValN(Product::Dex, "dex", "A jar of dex")));

static Error convert(ArrayRef<std::string> paths, const ScratchFile &jar) {
  return convertToDex(
      paths, jar.getPath(),
      {options.classPath, options.mainClass, options.debuggable});
}

static Error emitDex() {
  Expected<ScratchFile> jar = ScratchFile::createFor(output);
  if (!jar)
    return jar.takeError();
  if (Error error = convert(*&inputs, *jar))
    return error;
  return jar->keep();
}

static Error sortInput(const std::string &path, SortedInputs &sorted) {
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer)
    return llvm::createFileError(path, buffer.getError());
  StringRef bytes = (*buffer)->getBuffer();
  if (bytes.starts_with("\177ELF")) {
    sorted.objects.push_back(path.starts_with('/') ? path : "./" + path);
    return Error::success();
  }
  dex::Container container;
  container.needsConversion = true;
  if (dex::isContainer(bytes))
    if (Error error = dex::openContainer(std::move(*buffer),
                                         {.readResources = true,
                                          .requireDex = inputs.size() == 1,
                                          .refuseClassFiles = false})
                          .moveInto(container))
      return error;
  if (container.needsConversion)
    sorted.unconverted.push_back(path);
  else
    sorted.containers.push_back(std::move(container));
  return Error::success();
}

/// Leaves only containers and objects.
static Error readInputs(SortedInputs &sorted) {
  for (const std::string &path : inputs)
    if (Error error = sortInput(path, sorted))
      return error;
  if (sorted.unconverted.empty())
    return Error::success();
  Expected<ScratchFile> jar = ScratchFile::create("jar");
  if (!jar)
    return jar.takeError();
  if (Error error = convert(sorted.unconverted, *jar))
    return error;
  auto bytes = llvm::MemoryBuffer::getFile(jar->getPath());
  if (!bytes)
    return llvm::createFileError(jar->getPath(), bytes.getError());
  return dex::openContainer(llvm::MemoryBuffer::getMemBufferCopy(
                                (*bytes)->getBuffer(), "converted sources"),
                            {.readResources = true, .requireDex = false})
      .moveInto(*sorted.containers.emplace(sorted.containers.begin()));
}

static Error build(StringRef executable) {
  Expected<Inspector> inspector = Inspector::create(options.inspection);
  if (!inspector)
    return inspector.takeError();
  SortedInputs sorted;
  if (Error error = readInputs(sorted))
    return error;
  bool isAllHere = sorted.objects.empty() && options.classPath.empty();
  options.wholeProgram |= isAllHere;

  // Taking a large program apart again would only cost time.
  auto &program = *new Program(*createContext(options).release(), options);
  llvm::BuryPointer(&program);
  llvm::SourceMgr noSources;
  mlir::SourceMgrDiagnosticHandler handler(noSources, &program.getContext());
  if (Error error = program.load(std::move(sorted.containers)))
    return error;
  if (isAllHere)
    if (Error error = program.checkMainClass())
      return error;

  Expected<ScratchFile> object = ScratchFile::create("o");
  if (!object)
    return object.takeError();
  if (Error error = object->write([&](llvm::raw_pwrite_stream &stream) {
        return compile(program, *inspector, object::Format::Elf, stream);
      }))
    return error;
  if (Error error = inspector->finish())
    return error;
  sorted.objects.insert(sorted.objects.begin(), object->getPath());
  return linkProgram(sorted.objects, program.getTarget().getName(), executable);
}

/// The path of the qemu that runs the target's programs. Empty for the host's.
static Expected<std::string> findEmulator(StringRef target) {
  auto architecture = llvm::Triple(llvm::Triple::normalize(target)).getArch();
  if (target.empty() ||
      architecture == llvm::Triple(llvm::sys::getProcessTriple()).getArch())
    return "";
  std::string name =
      ("qemu-" + llvm::Triple::getArchTypeName(architecture)).str();
  if (llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name))
    return *path;
  return llvm::createStringError("cannot run the program without " + name);
}

/// Gives the exit status.
static Expected<int> buildAndRun(ArrayRef<const char *> arguments) {
  Expected<ScratchFile> file =
      output.empty() ? ScratchFile::create("") : ScratchFile::createFor(output);
  if (!file)
    return file.takeError();
  llvm::SmallString<128> path(output.empty() ? file->getPath() : output);
  if (Error error = build(file->getPath()))
    return error;
  if (!output.empty())
    if (Error error = file->keep())
      return error;
  if (!run)
    return EXIT_SUCCESS;
  (void)llvm::sys::fs::make_absolute(path);
  SmallVector<StringRef> command = {path};
  Expected<std::string> emulator = findEmulator(options.target);
  if (!emulator)
    return emulator.takeError();
  if (!emulator->empty())
    command.insert(command.begin(), *emulator);
  llvm::append_range(command, arguments);
  return runProgram(command);
}

static Error checkUsage(bool hasArguments) {
  const char *fault = nullptr;
  if (inputs.empty())
    fault = "no input files";
  else if (run && product == Product::Dex)
    fault = "--run needs a program, and not --emit=dex";
  else if (!run && output.empty())
    fault = "name the output with -o, or use --run";
  else if (!run && hasArguments)
    fault = "the arguments after '--' are for --run";
  return fault ? llvm::createStringError(fault)
               : checkOutputsAreNoInputs(options, output, *&inputs);
}

int main(int argc, char **argv) {
  llvm::InitLLVM initialization(argc, argv);
  ArrayRef<const char *> all(argv, argc);
  ArrayRef<const char *> own =
      all.take_until([](StringRef word) { return word == "--"; });
  ArrayRef<const char *> arguments =
      all.drop_front(std::min(own.size() + 1, all.size()));
  CommandLine commandLine(own);
  registerProgramOptions(options);
  registerCompilerOptions(options);
  commandLine.parse(options,
                    "Makes a native program of Java, smali, class files, "
                    "dex, jars, APKs and objects.\n");

  if (Error error = checkUsage(!arguments.empty()))
    return reportOutcome(std::move(error));
  if (product == Product::Dex)
    return reportOutcome(emitDex());
  Expected<int> status = buildAndRun(arguments);
  return status ? *status : reportOutcome(status.takeError());
}
