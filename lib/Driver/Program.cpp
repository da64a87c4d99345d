//===- Program.cpp - The classes and methods to compile -------------------===//

#include "dexmlir/Driver/Program.h"

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Dex/CodeItem.h"
#include "dexmlir/Dialect/HGraph/IR/ClassOps.h"
#include "dexmlir/Dialect/HGraph/Transforms/CalleeSource.h"
#include "dexmlir/Driver/Messages.h"
#include "dexmlir/Driver/Toolchain.h"
#include "dexmlir/Import/Importer.h"
#include "dexmlir/Initializers/Preinitializer.h"
#include "dexmlir/RegAlloc/Machine.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using mlir::ModuleOp;
using mlir::StringAttr;

/// The module attributes that carry what a jar holds besides classes.
static constexpr StringRef kMainClassAttrName = "hgraph.main";
static constexpr StringRef kResourcesAttrName = "hgraph.resources";
/// No inliner wants a longer callee, so none is copied for it.
static constexpr unsigned kLargestSnapshot = 1000;

namespace {
class FixedMachine final : public regalloc::MachineInterface {
public:
  FixedMachine(mlir::Dialect *dialect, const regalloc::Machine &machine)
      : MachineInterface(dialect), machine(machine) {}

  const regalloc::Machine *getMachine(MethodOp) const override {
    return &machine;
  }

private:
  const regalloc::Machine &machine;
};
} // namespace

class Program::Callees final : public CalleeSource {
public:
  Callees(mlir::Dialect *dialect, Program &program)
      : CalleeSource(dialect), program(program) {}

  std::optional<unsigned> getCodeSize(const Method *method) const override {
    const Class *parent = method->parent;
    if (parent->origin == Origin::ClassPath)
      return std::nullopt;
    if (method->codeOffset)
      return dex::CodeItem(*parent->dexFile, method->codeOffset).numUnits;
    auto found = program.snapshots.find(method);
    return found == program.snapshots.end() ? std::nullopt
                                            : std::optional(found->second.size);
  }

  Loader createLoader() const override {
    std::shared_ptr<Importer> core = program.createImporter(Origin::Core);
    std::shared_ptr<Importer> input = program.createImporter(Origin::Input);
    return [=, this](const Method *method) -> mlir::OwningOpRef<MethodOp> {
      if (!method->codeOffset)
        return program.snapshots.at(method).op.get().clone();
      bool isCore = method->parent->origin == Origin::Core;
      return (isCore ? core : input)->import(method);
    };
  }

private:
  Program &program;
};

Program::Program(MLIRContext &context, const Options &options)
    : context(context), options(options),
      table(context.getOrLoadDialect<HGraphDialect>()->getClassTable()) {
  context.getLoadedDialect<HGraphDialect>()->addInterface<Callees>(*this);
  context.getLoadedDialect<HGraphDialect>()->addInterface<Preinitializer>(
      verifier, /*includeInputs=*/options.pipeline.level == OptLevel::O2 &&
                    !options.debuggable);
}

const InitialState *Program::getInitialState(const Class *cls) const {
  return context.getLoadedDialect<HGraphDialect>()
      ->getRegisteredInterface<InitialStates>()
      ->get(cls);
}

Program::~Program() = default;

std::unique_ptr<Importer> Program::createImporter(Origin origin) {
  return std::make_unique<Importer>(
      context, verifier,
      ImportOptions{.debuggable = options.debuggable,
                    .deadReferenceSafe =
                        origin == Origin::Core || isDeadReferenceSafe,
                    .counts = options.generatesProfile,
                    .profile = profile ? &*profile : nullptr,
                    .sourceLines = options.debugInfo});
}

Error Program::selectTarget(StringRef name) {
  if (Error error = target::createTarget(name, options.cpu).moveInto(target))
    return error;
  context.getLoadedDialect<HGraphDialect>()->addInterface<FixedMachine>(
      target->getMachine());
  return Error::success();
}

Error Program::addLibraries() {
  std::string core = getSupportPath("core");
  if (!contents.isCore && !options.noCoreLibrary &&
      llvm::sys::fs::is_directory(core))
    if (Error error = table.addCoreLibrary(core))
      return error;
  for (StringRef path : options.classPath) {
    Expected<dex::Container> library = dex::openContainer(path);
    if (!library)
      return library.takeError();
    for (auto &file : library->dexFiles)
      table.addDexFile(std::move(file), Origin::ClassPath);
  }
  if (options.wholeProgram)
    table.assumeWholeProgram();
  return Error::success();
}

/// Other faults of linking may come of a library's version, so they are thrown
/// when the class is used.
static Error checkHierarchy(ArrayRef<const Class *> classes) {
  for (const Class *cls : classes) {
    auto refuse = [&](const Twine &cause) {
      return llvm::createStringError(
          (cls->dexFile ? cls->dexFile->getName() + ": " : Twine()) + cause);
    };
    if (cls->error == abi::LinkageError::ClassCircularity)
      return refuse("the supertypes of " + cls->type->getPrettyName() +
                    " form a cycle");
    if (cls->error == abi::LinkageError::Verify)
      return refuse("too large: " + cls->errorMessage);
  }
  return Error::success();
}

//===----------------------------------------------------------------------===//
// From dex
//===----------------------------------------------------------------------===//

static bool definesObject(const dex::DexFile &file) {
  uint32_t object = file.findType("Ljava/lang/Object;");
  return llvm::any_of(file.getClasses(), [&](const dex::ClassDef &definition) {
    return definition.classIndex == object;
  });
}

static std::vector<const Class *> loadCoreClasses(ClassTable &table) {
  llvm::SetVector<const Class *, std::vector<const Class *>> classes;
  for (const DexCache *cache : table.getDexFiles())
    if (cache->getOrigin() == Origin::Core)
      for (const dex::ClassDef &definition : cache->getFile().getClasses())
        classes.insert(cache->getType(definition.classIndex)->getDefinition());
  return classes.takeVector();
}

static bool catchesOutOfMemory(const Method &method) {
  if (!method.codeOffset)
    return false;
  const DexCache &cache = *method.parent->dexCache;
  dex::CodeItem code(cache.getFile(), method.codeOffset);
  SmallVector<dex::Handler> handlers;
  return llvm::any_of(code.tries, [&](const dex::TryItem &item) {
    code.readHandlers(item, handlers);
    return llvm::any_of(handlers, [&](dex::Handler handler) {
      return !handler.isCatchAll() &&
             cache.getType(handler.typeIndex)->getDescriptor() ==
                 "Ljava/lang/OutOfMemoryError;";
    });
  });
}

/// Whether the class may count on ART, which keeps an object for as long as a
/// register holds it.
static bool watchesLifetimes(const Class *cls) {
  return cls->findDeclaredMethod("finalize", "()V") ||
         llvm::any_of(cls->methods, catchesOutOfMemory);
}

Error Program::load(std::vector<dex::Container> inputs) {
  for (const dex::Container &input : inputs)
    for (const auto &file : input.dexFiles)
      contents.isCore |= definesObject(*file);
  if (Error error = selectTarget(options.target))
    return error;
  if (Error error = addLibraries())
    return error;

  std::string statedMain;
  for (dex::Container &input : inputs) {
    for (auto &file : input.dexFiles)
      table.addDexFile(std::move(file),
                       contents.isCore ? Origin::Core : Origin::Input);
    llvm::append_range(contents.resources, input.resources);
    if (statedMain.empty())
      statedMain = input.mainClass;
  }
  contents.classes =
      contents.isCore ? loadCoreClasses(table) : table.getInputClasses().vec();
  chooseMainClass(statedMain);
  if (Error error = checkHierarchy(contents.classes))
    return error;
  isDeadReferenceSafe = options.wholeProgram && !options.debuggable &&
                        options.pipeline.level == OptLevel::O2 &&
                        llvm::none_of(contents.classes, watchesLifetimes);
  return prepareProfile();
}

//===----------------------------------------------------------------------===//
// To and from a module
//===----------------------------------------------------------------------===//

mlir::OwningOpRef<ModuleOp>
Program::import(function_ref<bool(const Method &)> wanted) {
  mlir::Builder builder(&context);
  mlir::OwningOpRef<ModuleOp> module =
      ModuleOp::create(builder.getUnknownLoc());
  auto importer =
      createImporter(contents.isCore ? Origin::Core : Origin::Input);
  for (const Class *definition : contents.classes)
    for (const Method &method : definition->methods)
      if (method.hasCode() && wanted(method))
        module->push_back(importer->import(&method).release());
  exportClasses(*module, [&](const Class *definition) {
    return verifier.getError(definition);
  });

  Operation *op = module.get();
  op->setAttr(kTargetAttrName, builder.getStringAttr(target->getName()));
  if (StringRef main = contents.mainClass; !main.empty())
    op->setAttr(kMainClassAttrName, builder.getStringAttr(main));
  // A list of names and contents in turn, since a name may repeat.
  SmallVector<StringRef> resources;
  for (const dex::Resource &resource : contents.resources)
    resources.append({resource.name, resource.contents->getBuffer()});
  if (!resources.empty())
    op->setAttr(kResourcesAttrName, builder.getStrArrayAttr(resources));
  return module;
}

static Error readResources(ModuleOp module,
                           std::vector<dex::Resource> &resources) {
  mlir::Attribute attribute = module->getAttr(kResourcesAttrName);
  if (!attribute)
    return Error::success();
  auto list = dyn_cast<mlir::ArrayAttr>(attribute);
  if (!list || list.size() % 2 ||
      !llvm::all_of(list, llvm::IsaPred<StringAttr>))
    return llvm::createStringError(kResourcesAttrName +
                                   " must list names and contents in turn");
  for (size_t index = 0; index < list.size(); index += 2)
    resources.push_back({cast<StringAttr>(list[index]).str(),
                         llvm::MemoryBuffer::getMemBuffer(
                             cast<StringAttr>(list[index + 1]).getValue())});
  return Error::success();
}

/// About as many as the method would have dex code units.
static unsigned countInstructions(MethodOp method) {
  return llvm::count_if(method.getBody().getOps(), [](Operation &op) {
    return !isa<EnvOp, LocalOp, LocalLoadOp, LocalStoreOp>(op);
  });
}

Error Program::load(ModuleOp module, bool mayInline) {
  if (options.generatesProfile || !options.profiles.empty())
    return llvm::createStringError(
        "profiles apply as dex is imported: give the option to --import-dex");
  auto getText = [&](StringRef name) {
    auto text = module->getAttrOfType<StringAttr>(name);
    return text ? text.getValue() : StringRef();
  };
  StringRef named = getText(kTargetAttrName);
  if (Error error =
          selectTarget(options.target.empty() ? named : options.target))
    return error;
  if (Error error = addLibraries())
    return error;
  if (Error error = readResources(module, contents.resources))
    return error;
  if (failed(loadClasses(module)))
    return llvm::make_error<ReportedError>();

  for (MethodOp op : module.getOps<MethodOp>()) {
    if (op.getStage() >= Stage::Lowered && !named.empty() &&
        !options.target.empty() && named != target->getName())
      return llvm::createStringError("the module is already lowered for " +
                                     named);
    if (options.debuggable && op.getStage() == Stage::Locals)
      op.setDebuggable(true);
    const Class *parent = op.getMethod()->owner->getDefinition();
    if (!parent || parent->origin != Origin::Input) {
      hidden.insert(op.getMethod()->owner);
      continue;
    }
    const Method *method = parent->findDeclaredMethod(*op.getMethod());
    ops[method] = op;
    if (mayInline && op.getStage() < Stage::Lowered)
      if (unsigned size = countInstructions(op); size <= kLargestSnapshot)
        snapshots[method] = {op.clone(), size};
  }
  contents.classes = table.getInputClasses().vec();
  contents.mainClass = getText(kMainClassAttrName);
  chooseMainClass("");
  return checkHierarchy(contents.classes);
}
