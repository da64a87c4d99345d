//===- Output.h - What differs between ELF and assembly ---------*- C++ -*-===//

#ifndef DEXMLIR_LIB_OBJECT_OUTPUT_H
#define DEXMLIR_LIB_OBJECT_OUTPUT_H

#include "Blob.h"
#include "dexmlir/Target/Target.h"
#include "llvm/MC/MCStreamer.h"

namespace dexmlir::object {

class LineTable;

/// One method on its way to the streamer.
struct PlacedMethod {
  const Method &method;
  const target::CompiledMethod &compiled;
  /// The start of the code section, and how far into it the method lies.
  llvm::MCSymbol *sectionBegin;
  uint32_t offset;
  function_ref<Address(const target::Symbol &)> getAddress;
  /// Null without line tables.
  LineTable *lines = nullptr;
};

class Output {
public:
  virtual ~Output() = default;

  llvm::MCStreamer &getStreamer() const { return *streamer; }

  /// Makes room for the code of so many methods.
  virtual void reserve(size_t numMethods) {}
  /// Streams the instructions, with their unwind and line information.
  virtual void emitCode(const PlacedMethod &placed) = 0;
  /// Makes `blob` the contents of `section`.
  virtual void emitData(llvm::MCSection *section, Blob blob) = 0;
  virtual void finish() { streamer->finish(); }

protected:
  void emitLabel(const Blob::Label &label);

  std::unique_ptr<llvm::MCStreamer> streamer;
};

std::unique_ptr<Output> createElfOutput(llvm::MCContext &context,
                                        const target::Target &target,
                                        llvm::raw_pwrite_stream &stream);
std::unique_ptr<Output> createAssemblyOutput(llvm::MCContext &context,
                                             const target::Target &target,
                                             raw_ostream &stream);

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_OUTPUT_H
