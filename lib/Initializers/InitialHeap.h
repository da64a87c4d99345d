//===- InitialHeap.h - The classes and objects made so far ------*- C++ -*-===//

#ifndef DEXMLIR_LIB_INITIALIZERS_INITIALHEAP_H
#define DEXMLIR_LIB_INITIALIZERS_INITIALHEAP_H

#include "dexmlir/Classes/InitialState.h"
#include "dexmlir/Dialect/HGraph/Analysis/FieldSurvey.h"
#include "dexmlir/Import/Importer.h"
#include "llvm/ADT/StringMap.h"

namespace dexmlir {

class InitialHeap {
public:
  InitialHeap(MLIRContext &context, Verifier &verifier, bool includeInputs);

  /// Runs the class's initializer, if it has one that has not been tried. Null
  /// if it must run in the program, or is running here.
  const InitialState *initialize(const Class *cls);

  StaticObject *getLiteral(StringRef mutf8);
  StaticObject *getMirror(const Class *cls);
  /// Whether no code will write the array's elements.
  bool isFrozen(const StaticObject *array) const {
    return frozen.contains(array);
  }

  /// With locals. Each op's scratch word numbers it, from the number of
  /// parameters up to that of the last op. Null if the code is not known.
  hgraph::MethodOp getBody(const Method *method);

private:
  struct Outcome {
    std::unique_ptr<InitialState> state;
    /// The longest chain of other classes that it needed.
    unsigned height = 0;
  };

  std::unique_ptr<InitialState> run(const Class *cls);
  void setInitialValues(const Class *cls, InitialState &state);
  void findConstants(const Class *cls, InitialState &state);

  ClassTable &table;
  Verifier &verifier;
  Importer importer;
  hgraph::FieldSurvey survey;
  bool includeInputs;

  llvm::DenseMap<const Class *, Outcome> outcomes;
  /// The height so far of each class that is running, innermost last.
  SmallVector<unsigned> running;
  bool isTooDeep = false;

  llvm::DenseMap<const Method *, mlir::OwningOpRef<hgraph::MethodOp>> bodies;
  llvm::StringMap<std::pair<StaticObject, StaticObject>> literals;
  llvm::DenseMap<const Class *, std::unique_ptr<StaticObject>> mirrors;
  llvm::DenseSet<const StaticObject *> frozen;
};

/// Runs the `<clinit>` of `cls` on `state`, which gets all the objects that it
/// makes. Returns false if that has to be left to the program.
bool interpretInitializer(InitialHeap &heap, const Class *cls,
                          const Method *initializer, InitialState &state);

/// Drops the garbage and gives the other objects their offsets. Returns false
/// if it would show that they are never collected.
bool layOutObjects(const Class *cls, InitialState &state);

} // namespace dexmlir

#endif // DEXMLIR_LIB_INITIALIZERS_INITIALHEAP_H
