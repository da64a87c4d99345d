//===- Preinitializer.h - Run initializers at compile time ------*- C++ -*-===//
//
// An initializer runs here only if no program could tell: it reads nothing that
// can change, writes only its own class and its own objects, calls no native
// that matters and throws nothing. The outcome depends on the dex code alone,
// so every compilation agrees with the one that made the core library's object.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_INITIALIZERS_PREINITIALIZER_H
#define DEXMLIR_INITIALIZERS_PREINITIALIZER_H

#include "dexmlir/Dialect/HGraph/Transforms/InitialStates.h"

#include <mutex>

namespace dexmlir {

class InitialHeap;
class Verifier;

class Preinitializer final : public hgraph::InitialStates {
public:
  /// Takes on the core library's classes and, with `includeInputs`, those of
  /// the input that come from dex.
  Preinitializer(mlir::Dialect *dialect, Verifier &verifier,
                 bool includeInputs);
  ~Preinitializer() override;

  const InitialState *get(const Class *cls) const override;

private:
  mutable std::mutex mutex;
  std::unique_ptr<InitialHeap> heap;
};

} // namespace dexmlir

#endif // DEXMLIR_INITIALIZERS_PREINITIALIZER_H
