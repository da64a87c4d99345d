//===- Output.h - What differs between ELF and assembly ---------*- C++ -*-===//

#ifndef DEXMLIR_LIB_OBJECT_OUTPUT_H
#define DEXMLIR_LIB_OBJECT_OUTPUT_H

#include "Blob.h"
#include "dexmlir/Target/Target.h"
#include "llvm/MC/MCStreamer.h"

namespace dexmlir::object {

class LineTable;

/// A method or a shim on its way to the streamer.
struct PlacedCode {
  const target::CompiledMethod &compiled;
  /// The start of the code section, and how far into it the code lies.
  llvm::MCSymbol *sectionBegin;
  uint32_t offset;
  /// One for each of its symbols.
  ArrayRef<Address> addresses;
  /// Null without line tables.
  LineTable *lines = nullptr;
};

struct PlacedMethod : PlacedCode {
  const Method &method;
  function_ref<Address(const Class &)> getClass;
};

class Output {
public:
  virtual ~Output() = default;

  llvm::MCStreamer &getStreamer() const { return *streamer; }

  virtual bool needsListings() const { return false; }
  /// Makes room for the code of so many methods.
  virtual void reserve(size_t numMethods) {}
  /// Pads the code that is there, up to this code's offset.
  virtual void align(const PlacedCode &placed) = 0;
  /// Streams the instructions, with their unwind and line information.
  virtual void emitCode(const PlacedCode &placed) = 0;
  /// Makes `blob` the contents of `section`.
  virtual void emitData(llvm::MCSection *section, Blob blob) = 0;
  virtual void finish() { streamer->finish(); }

  /// Defines the symbol at the current position.
  void emitLabel(llvm::MCSymbol *symbol, uint32_t size);

protected:
  void emitLabel(const Blob::Label &label);

  std::unique_ptr<llvm::MCStreamer> streamer;

private:
  llvm::DenseMap<uint32_t, const llvm::MCExpr *> sizes;
};

std::unique_ptr<Output> createElfOutput(llvm::MCContext &context,
                                        const target::Target &target,
                                        llvm::raw_pwrite_stream &stream);
std::unique_ptr<Output> createAssemblyOutput(llvm::MCContext &context,
                                             const target::Target &target,
                                             raw_ostream &stream);

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_OUTPUT_H
