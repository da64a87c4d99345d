//===- Structure.h - Checks that need no types ------------------*- C++ -*-===//

#ifndef DEXMLIR_LIB_CLASSES_VERIFIER_STRUCTURE_H
#define DEXMLIR_LIB_CLASSES_VERIFIER_STRUCTURE_H

#include "dexmlir/Classes/Verifier.h"
#include "dexmlir/Dex/CodeItem.h"

namespace dexmlir {

/// Why a method is invalid, and where.
struct Rejection {
  uint32_t pc;
  std::string reason;
};

/// Checks that the code, reachable or not, decodes, and that its registers,
/// indexes and targets are in range. Sets `isInstruction` and `isTarget`.
std::optional<Rejection>
checkStructure(const dex::CodeItem &code,
               MutableArrayRef<InstructionFacts> facts);

} // namespace dexmlir

#endif // DEXMLIR_LIB_CLASSES_VERIFIER_STRUCTURE_H
