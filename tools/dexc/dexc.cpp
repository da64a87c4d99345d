//===- dexc.cpp - From sources or dex to a program ------------------------===//

#include "dexmlir/ABI/Linking.h"
#include "dexmlir/Driver/CommandLine.h"
#include "dexmlir/Driver/Convert.h"
#include "dexmlir/Driver/Files.h"
#include "dexmlir/Driver/Inspector.h"
#include "dexmlir/Driver/Link.h"
#include "dexmlir/Driver/Messages.h"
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
  std::vector<std::string> unconverted;
  std::vector<LinkInput> linked;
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
static cl::opt<Linkage> linkage(
    "link", ours,
    cl::desc("How to link (default: dynamically if the program calls C)"),
    cl::values(clEnumValN(Linkage::Static, "static", "To start soonest"),
               clEnumValN(Linkage::Dynamic, "dynamic",
                          "To find C functions and load libraries")));

static Error convert(ArrayRef<std::string> paths, const ScratchFile &jar) {
  // Otherwise D8 keeps only the lines that can throw.
  bool keepsEveryLine =
      options.debuggable ||
      (options.debugInfo && options.pipeline.level == OptLevel::O0);
  return convertToDex(paths, jar.getPath(),
                      {options.classPath, options.mainClass, keepsEveryLine});
}

static Error emitDex() {
  Expected<ScratchFile> jar = ScratchFile::createFor(output);
  if (!jar)
    return jar.takeError();
  if (Error error = convert(*&inputs, *jar))
    return error;
  return jar->keep();
}

static void addLinkInput(const LinkInput &input, SortedInputs &sorted) {
  sorted.linked.push_back(input);
  if (input.kind != LinkInput::DexObject)
    sorted.containers.emplace_back().resources.push_back(
        {(abi::kLinkedLibraryPrefix + input.getLibraryName()).str(),
         llvm::MemoryBuffer::getMemBuffer("")});
}

static Error sortInput(const std::string &path, SortedInputs &sorted) {
  if (std::optional input = LinkInput::identify(path)) {
    addLinkInput(*input, sorted);
    return Error::success();
  }
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer)
    return llvm::createFileError(path, buffer.getError());
  StringRef bytes = (*buffer)->getBuffer();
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

/// Leaves only containers and what the linker takes.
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
  auto links = [&](LinkInput::Kind kind) {
    return std::ranges::count(sorted.linked, kind, &LinkInput::kind) > 0;
  };
  bool isAllHere = !links(LinkInput::DexObject) && options.classPath.empty();
  options.wholeProgram |= isAllHere;

  // Taking a large program apart again would only cost time.
  auto &program = *new Program(*createContext(options).release(), options);
  llvm::BuryPointer(&program);
  llvm::SourceMgr noSources;
  mlir::SourceMgrDiagnosticHandler handler(noSources, &program.getContext());
  if (Error error = program.load(std::move(sorted.containers)))
    return error;
  // C code may have the main function.
  if (isAllHere && !links(LinkInput::CObject) && !links(LinkInput::Archive))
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
  if (std::optional compiled = LinkInput::identify(object->getPath()))
    sorted.linked.insert(sorted.linked.begin(), *compiled);
  return linkProgram(sorted.linked, program.getTarget().getName(), linkage,
                     executable);
}

/// The qemu command that runs the target's programs. Empty for the host's.
static Expected<std::vector<std::string>> findEmulator(StringRef target) {
  auto architecture = llvm::Triple(llvm::Triple::normalize(target)).getArch();
  if (target.empty() ||
      architecture == llvm::Triple(llvm::sys::getProcessTriple()).getArch())
    return std::vector<std::string>();
  std::string machine = llvm::Triple::getArchTypeName(architecture).str();
  std::string name = "qemu-" + machine;
  // A dynamic program needs the C library of Debian's cross toolchain.
  if (llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name))
    return std::vector<std::string>{*path, "-L",
                                    "/usr/" + machine + "-linux-gnu"};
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
  Expected<std::vector<std::string>> emulator = findEmulator(options.target);
  if (!emulator)
    return emulator.takeError();
  SmallVector<StringRef> command(emulator->begin(), emulator->end());
  command.push_back(path);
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
               : checkOutputs(options, {output}, *&inputs);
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
                    "dex, jars, APKs, objects and C libraries.\n");

  if (Error error = checkUsage(!arguments.empty()))
    return reportOutcome(std::move(error));
  if (product == Product::Dex)
    return reportOutcome(emitDex());
  Expected<int> status = buildAndRun(arguments);
  return status ? *status : reportOutcome(status.takeError());
}
