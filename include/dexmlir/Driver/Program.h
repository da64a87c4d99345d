//===- Program.h - The classes and methods to compile -----------*- C++ -*-===//

#ifndef DEXMLIR_DRIVER_PROGRAM_H
#define DEXMLIR_DRIVER_PROGRAM_H

#include "dexmlir/Classes/Verifier.h"
#include "dexmlir/Dialect/HGraph/IR/Ops.h"
#include "dexmlir/Driver/Options.h"
#include "dexmlir/Object/ObjectWriter.h"
#include "dexmlir/Profile/Profile.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"

namespace dexmlir {

class Importer;
class Inspector;

/// Fills a context's class table from dex or from a module, and gives its
/// passes the target and the inliner's callees. It must outlive those passes.
class Program {
public:
  Program(MLIRContext &context, const Options &options);
  ~Program();

  /// Call one of these two, once. Dex that defines java.lang.Object is itself
  /// the core library, and replaces the installed one.
  Error load(std::vector<dex::Container> inputs);
  /// The methods stay in the module. With `mayInline` they are copied as well.
  Error load(mlir::ModuleOp module, bool mayInline);

  MLIRContext &getContext() const { return context; }
  const Options &getOptions() const { return options; }
  ClassTable &getClassTable() const { return table; }
  Verifier &getVerifier() { return verifier; }
  /// Null unless the class is initialized at compile time.
  const InitialState *getInitialState(const Class *cls) const;
  const target::Target &getTarget() const { return *target; }
  const object::Contents &getContents() const { return contents; }

  /// Makes the modules that `load` takes: all of the program, before SSA, but
  /// for the methods that `wanted` refuses.
  mlir::OwningOpRef<mlir::ModuleOp>
  import(function_ref<bool(const Method &)> wanted);
  /// For the methods of `origin`, on one thread.
  std::unique_ptr<Importer> createImporter(Origin origin);
  /// The op of the loaded module; null if there is none.
  hgraph::MethodOp findOp(const Method *method) const {
    return ops.lookup(method);
  }

  /// Fails, saying why, unless the class to start with is known and can be run.
  Error checkMainClass() const;
  /// Warns of classes that did not verify, were hidden or were not found.
  void reportClasses();

private:
  class Callees;

  Error selectTarget(StringRef name);
  Error addLibraries();
  void chooseMainClass(StringRef stated);

  // Profiling.cpp
  Error prepareProfile();
  void adoptCoreMethods(double leastHeat);

  MLIRContext &context;
  const Options &options;
  ClassTable &table;
  Verifier verifier;
  std::unique_ptr<target::Target> target;
  object::Contents contents;
  std::optional<Profile> profile;
  /// Whether the input could not tell if an object died at its last use.
  bool isDeadReferenceSafe = false;
  llvm::DenseMap<const Method *, hgraph::MethodOp> ops;
  /// Input classes that a library defines too.
  llvm::SetVector<const JavaType *> hidden;

  struct Snapshot {
    mlir::OwningOpRef<hgraph::MethodOp> op;
    unsigned size;
  };
  llvm::DenseMap<const Method *, Snapshot> snapshots;
};

/// Compiles every method of the program, on `Options::threads` threads. The
/// bytes depend neither on how many there are nor on the inspector, except that
/// assembly for a selective one has only the code of the chosen methods.
Error compile(Program &program, Inspector &inspector, object::Format format,
              llvm::raw_pwrite_stream &stream);

/// A context for `compile`, whose diagnostics go to standard error.
std::unique_ptr<MLIRContext> createContext(const Options &options);

} // namespace dexmlir

#endif // DEXMLIR_DRIVER_PROGRAM_H
