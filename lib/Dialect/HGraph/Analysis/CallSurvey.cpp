//===- CallSurvey.cpp - What a program probably runs ----------------------===//

#include "dexmlir/Dialect/HGraph/Analysis/CallSurvey.h"

#include "Instructions.h"
#include "dexmlir/Classes/ClassTable.h"

#include <numeric>

using namespace dexmlir;
using namespace dexmlir::hgraph;
using dex::Instruction;
using dex::Opcode;

CallSurvey::CallSurvey(ClassTable &table) {
  for (const Class *cls : table.getInputClasses()) {
    if (table.getHierarchy())
      reach(cls->findDeclaredMethod("main", "([Ljava/lang/String;)V"), Once);
    else
      for (const Method &method : cls->methods)
        readObjects(method);
  }
  while (!pending.empty()) {
    auto [method, before, after] = pending.pop_back_val();
    if (before == Unseen) {
      reachInitializer(method->owner);
      readObjects(*method);
    }
    readCalls(*method, after);
  }
}

void CallSurvey::reach(const Method *method, Use use) {
  if (!method || method->parent->origin != Origin::Input)
    return;
  if (Use &known = uses[method]; known < use)
    pending.emplace_back(method, std::exchange(known, use), use);
}

void CallSurvey::reachInitializer(const JavaType *type) {
  if (initialized.insert(type).second)
    if (const Class *cls = type->resolve())
      reach(cls->findDeclaredMethod("<clinit>", "()V"), Once);
}

void CallSurvey::reachInstance(const Class *cls) {
  SmallVector<const Class *> supertypes(cls->allInterfaces);
  for (; cls; cls = cls->superclass)
    supertypes.push_back(cls);
  // The library's calls are out of sight, and often in its loops.
  auto isCallback = [&](const Method &method) {
    return llvm::any_of(supertypes, [&](const Class *supertype) {
      return supertype->origin != Origin::Input &&
             supertype->findDeclaredMethod(method);
    });
  };
  for (const Class *owner : supertypes) {
    if (owner->origin != Origin::Input || !instantiated.insert(owner).second)
      continue;
    for (const Method &method : owner->methods) {
      if (!method.isVirtual())
        continue;
      Selector &selector = getSelector(method);
      selector.methods.push_back(&method);
      reach(&method,
            std::max(selector.use, isCallback(method) ? InLoop : Unseen));
    }
  }
}

void CallSurvey::readObjects(const Method &method) {
  const DexCache *cache = method.parent->dexCache;
  bool isWhole = method.owner->getTable().getHierarchy();
  forEachInstruction(method, [&](const Instruction &instruction, uint32_t) {
    if (instruction.opcode == Opcode::ConstString)
      ++allocations[cache->getTable().getKnownTypes().string];
    if (instruction.opcode == Opcode::SgetObject && isWhole)
      reachInitializer(cache->getFieldRef(instruction.index)->owner);
    if (instruction.opcode != Opcode::NewInstance)
      return;
    const JavaType *type = cache->getType(instruction.index);
    if (!allocations[type]++ && isWhole && type->resolve())
      reachInstance(type->resolve());
  });
}

/// For each pc, the number of branches that go back across it.
static SmallVector<int> countLoops(const Method &method) {
  SmallVector<int> depths;
  forEachInstruction(method, [&](const Instruction &instruction, uint32_t pc) {
    depths.resize(pc + 2);
    if (instruction.is(dex::Branches) && instruction.offset < 0 &&
        pc + int64_t(instruction.offset) >= 0) {
      ++depths[pc + instruction.offset];
      --depths[pc + 1];
    }
  });
  std::partial_sum(depths.begin(), depths.end(), depths.begin());
  return depths;
}

void CallSurvey::readCalls(const Method &method, Use use) {
  SmallVector<int> depths = countLoops(method);
  forEachInstruction(method, [&](const Instruction &instruction, uint32_t pc) {
    if (instruction.getInfo().indexKind != dex::IndexKind::Method)
      return;
    const MethodRef *callee =
        method.parent->dexCache->getMethodRef(instruction.index);
    bool mayRecurse = callee->name == method.name && !method.isConstructor() &&
                      callee->prototype == method.prototype;
    Use raised =
        Use(std::min<int>(use + depths[pc] + mayRecurse, InNestedLoop));
    const Method *target = callee->resolve();
    if (!target || !target->isVirtual())
      return reach(target, raised);
    if (Selector &selector = getSelector(*callee); selector.use < raised) {
      selector.use = raised;
      for (const Method *candidate : selector.methods)
        reach(candidate, raised);
    }
  });
}
