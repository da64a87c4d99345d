//===- CallSurvey.h - What a program probably runs --------------*- C++ -*-===//
//
// Follows the input's dex code from its main methods. A dispatched call reaches
// the methods of its name in the classes that have been allocated. Reflection
// is not followed, so the answers are only guesses. If the program is not
// whole, it counts the allocations of all methods, and knows no uses.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_DIALECT_HGRAPH_ANALYSIS_CALLSURVEY_H
#define DEXMLIR_DIALECT_HGRAPH_ANALYSIS_CALLSURVEY_H

#include "dexmlir/Classes/Class.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace dexmlir::hgraph {

class CallSurvey {
public:
  /// By the loops around the calls that lead to a method.
  enum Use : uint8_t { Unseen, Once, InLoop, InNestedLoop };

  explicit CallSurvey(ClassTable &table);

  Use getUse(const Method *method) const { return uses.lookup(method); }
  /// The places that allocate an instance of the class, or load a literal.
  unsigned countAllocations(const Class *cls) const {
    return allocations.lookup(cls->type);
  }

private:
  /// The methods of one name and prototype, and the calls of them.
  struct Selector {
    Use use = Unseen;
    SmallVector<const Method *, 1> methods;
  };

  Selector &getSelector(const MethodRef &method) {
    return selectors[{method.name, method.prototype}];
  }
  void reach(const Method *method, Use use);
  void reachInitializer(const JavaType *type);
  void reachInstance(const Class *cls);
  void readObjects(const Method &method);
  void readCalls(const Method &method, Use use);

  llvm::DenseMap<const Method *, Use> uses;
  llvm::DenseMap<const JavaType *, unsigned> allocations;
  llvm::DenseMap<std::pair<StringRef, const Prototype *>, Selector> selectors;
  llvm::DenseSet<const JavaType *> initialized;
  llvm::DenseSet<const Class *> instantiated;
  /// Each with its use before and after it rose.
  SmallVector<std::tuple<const Method *, Use, Use>> pending;
};

} // namespace dexmlir::hgraph

#endif // DEXMLIR_DIALECT_HGRAPH_ANALYSIS_CALLSURVEY_H
