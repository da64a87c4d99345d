//===- Instructions.h - A quick read of a method's dex code -----*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_INSTRUCTIONS_H
#define DEXMLIR_CLASSES_INSTRUCTIONS_H

#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Dex/CodeItem.h"
#include "dexmlir/Dex/Instruction.h"

namespace dexmlir {

/// Visits each instruction with its pc. The method may not have been verified,
/// so this skips what is malformed.
template <typename Visitor>
void forEachInstruction(const Method &method, Visitor visit) {
  if (!method.codeOffset)
    return;
  const dex::DexFile &file = *method.parent->dexFile;
  ArrayRef<uint16_t> code = dex::CodeItem(file, method.codeOffset).units;
  for (uint32_t pc = 0, size;
       pc < code.size() && (size = dex::measure(code, pc)); pc += size) {
    dex::Instruction instruction = dex::decode(&code[pc]);
    dex::IndexKind table = instruction.getInfo().indexKind;
    if (table == dex::IndexKind::None ||
        instruction.index < file.getCount(table))
      visit(instruction, pc);
  }
}

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_INSTRUCTIONS_H
