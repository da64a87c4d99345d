//===- AllocationSurvey.cpp - Which classes the input allocates -----------===//

#include "dexmlir/Dialect/HGraph/Analysis/AllocationSurvey.h"

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/Instructions.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;

AllocationSurvey::AllocationSurvey(ClassTable &table) {
  for (const Class *cls : table.getInputClasses())
    for (const Method &method : cls->methods)
      forEachInstruction(method, [&](const dex::Instruction &read, uint32_t) {
        if (read.opcode == dex::Opcode::ConstString)
          ++counts[table.getKnownTypes().string];
        else if (read.opcode == dex::Opcode::NewInstance)
          ++counts[cls->dexCache->getType(read.index)];
      });
}
