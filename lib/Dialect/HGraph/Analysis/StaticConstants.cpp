//===- StaticConstants.cpp - Static fields that never change --------------===//

#include "dexmlir/Dialect/HGraph/Analysis/StaticConstants.h"

#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Dex/CodeItem.h"
#include "dexmlir/Dex/Instruction.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

void StaticConstants::findAssignments(const Class *cls) {
  for (const Method &method : cls->methods) {
    if (!method.codeOffset)
      continue;
    ArrayRef<uint16_t> code =
        dex::CodeItem(*cls->dexFile, method.codeOffset).units;
    // The class may not have been verified yet.
    for (uint32_t pc = 0, size;
         pc < code.size() && (size = dex::measure(code, pc)); pc += size) {
      dex::Instruction instruction = dex::decode(&code[pc]);
      if (instruction.opcode >= dex::Opcode::Sput &&
          instruction.opcode <= dex::Opcode::SputShort &&
          instruction.index < cls->dexFile->getCount(dex::IndexKind::Field))
        assigned.insert(cls->findDeclaredField(
            *cls->dexCache->getFieldRef(instruction.index)));
    }
  }
}

bool StaticConstants::isConstant(const Field *field) {
  const StaticValue &value = field->initialValue;
  // A null is what the runtime replaces, as in System.out.
  if (!field->isStatic() || !field->isFinal() ||
      (field->getKind() == Kind::Reference && !value.string))
    return false;
  const Class *cls = field->parent;
  if (!cls->dexFile)
    return !cls->findDeclaredMethod("<clinit>", "()V");
  if (searched.insert(cls).second)
    findAssignments(cls);
  return !assigned.contains(field);
}
