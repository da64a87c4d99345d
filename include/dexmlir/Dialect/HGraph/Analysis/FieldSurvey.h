//===- FieldSurvey.h - What a class stores in its fields --------*- C++ -*-===//
//
// A pass may not read other methods' IR, and to import them would be slow. One
// linear read of their instructions answers these questions.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_FIELDSURVEY_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_FIELDSURVEY_H

#include "dexmlir/Classes/Class.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace dexmlir::hgraph {

/// Reads on demand and remembers, so each thread keeps one.
class FieldSurvey {
public:
  /// Whether the field is static, final, and keeps its initial value. In dex,
  /// any method of its class may assign it; in text, only `<clinit>`.
  bool isConstant(const Field *field);
  /// Whether no method of its class but `<clinit>` assigns the field.
  bool isSetOnlyByInitializer(const Field *field);

  /// A guess: the one class of the new objects that the field's own class
  /// stores in it, or null.
  const Class *getLikelyClass(const Field *field);

private:
  struct Stores {
    const JavaType *allocated = nullptr;
    bool areMixed = false;
    bool outsideInitializer = false;
  };

  const Stores *findStores(const Field *field);
  void readStores(const Method &method);

  llvm::DenseSet<const Class *> readClasses;
  llvm::DenseMap<const Field *, Stores> stores;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_FIELDSURVEY_H
