//===- CodeSection.h - Lays out the methods and their shims -----*- C++ -*-===//

#ifndef DEXMLIR_LIB_OBJECT_CODESECTION_H
#define DEXMLIR_LIB_OBJECT_CODESECTION_H

#include "Output.h"

namespace dexmlir::object {

class DebugInfo;
class ImageBuilder;

/// A shim follows the first method that calls it, so that every call of it is
/// resolved as it is written.
class CodeSection {
public:
  /// Starts the output's current section.
  CodeSection(const target::Target &target, Output &output);

  llvm::MCSymbol *getBegin() const { return begin; }
  uint64_t getSize() const { return size; }

  /// `debugInfo` may be null.
  void addMethod(const Method &method, const target::CompiledMethod &compiled,
                 ImageBuilder &image, DebugInfo *debugInfo);

private:
  struct NewShim {
    target::CompiledMethod compiled;
    Address address;
  };

  uint32_t allocate(const target::CompiledMethod &compiled);
  PlacedCode place(const target::CompiledMethod &compiled, uint32_t offset,
                   ImageBuilder &image);
  void emit(llvm::MCSymbol *symbol, const PlacedCode &placed);
  Address getShim(const target::symbols::Shim &shim);

  Output &output;
  std::unique_ptr<target::CodeGenerator> generator;
  llvm::MCSymbol *begin;
  uint64_t size = 0;
  /// Those of the code that was placed last.
  SmallVector<Address, 0> addresses;
  /// By their constant, and the entry point with the argument's position.
  llvm::DenseMap<std::pair<const void *, unsigned>, Address> shims;
  /// Those that are still to be written.
  std::vector<NewShim> newShims;
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_CODESECTION_H
