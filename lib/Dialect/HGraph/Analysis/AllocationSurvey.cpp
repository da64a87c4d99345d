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

  for (const JavaType *type : counts.keys()) {
    const Class *cls = type->resolve();
    if (!cls || cls->isAbstract() || cls->isInterface())
      continue;
    for (const Class *base = cls; base; base = base->superclass)
      subtypes[base].push_back(cls);
    for (const Class *interface : cls->allInterfaces)
      subtypes[interface].push_back(cls);
  }
}

ArrayRef<const Class *> AllocationSurvey::getSubtypes(const Class *base) const {
  auto found = subtypes.find(base);
  return found == subtypes.end() ? ArrayRef<const Class *>() : found->second;
}
