//===- UnwindTable.h - .eh_frame, for debuggers and profilers ---*- C++ -*-===//
//
// MC's own emitter keeps a label and 100 bytes for each directive until the end
// of the file, which for a large app is more memory than all the code takes.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_LIB_OBJECT_UNWINDTABLE_H
#define DEXMLIR_LIB_OBJECT_UNWINDTABLE_H

#include "Blob.h"
#include "dexmlir/Target/CompiledMethod.h"

namespace llvm {
class MCContext;
} // namespace llvm

namespace dexmlir::object {

class UnwindTable {
public:
  explicit UnwindTable(llvm::MCContext &context);

  void add(const target::CompiledMethod &method, Address code);
  Blob take() { return std::move(blob); }

private:
  /// An entry starts with its length, and then its distance from the CIE.
  uint32_t beginEntry();
  void endEntry(uint32_t start);
  void addSavedRegister(unsigned dwarfRegister, int64_t offsetFromCfa);

  llvm::MCContext &context;
  Blob blob;
};

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_UNWINDTABLE_H
