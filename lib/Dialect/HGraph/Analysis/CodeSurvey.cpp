//===- CodeSurvey.cpp - What other methods' dex code tells ----------------===//

#include "dexmlir/Dialect/HGraph/Analysis/CodeSurvey.h"

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Dex/CodeItem.h"
#include "dexmlir/Dex/Instruction.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using dex::Instruction;
using dex::Opcode;

/// The method may not have been verified, so this skips what is malformed.
template <typename Visitor>
static void forEachInstruction(const Method &method, Visitor visit) {
  if (!method.codeOffset)
    return;
  const dex::DexFile &file = *method.parent->dexFile;
  ArrayRef<uint16_t> code = dex::CodeItem(file, method.codeOffset).units;
  for (uint32_t pc = 0, size;
       pc < code.size() && (size = dex::measure(code, pc)); pc += size) {
    Instruction instruction = dex::decode(&code[pc]);
    dex::IndexKind table = instruction.getInfo().indexKind;
    if (table == dex::IndexKind::None ||
        instruction.index < file.getCount(table))
      visit(instruction);
  }
}

void CodeSurvey::readStores(const Method &method) {
  const Class *cls = method.parent;
  // The registers that hold a new object, if branches are ignored.
  llvm::SmallDenseMap<unsigned, const JavaType *, 8> fresh;
  forEachInstruction(method, [&](const Instruction &instruction) {
    Opcode opcode = instruction.opcode;
    if (opcode == Opcode::NewInstance) {
      fresh[instruction.a] = cls->dexCache->getType(instruction.index);
    } else if (opcode == Opcode::IputObject ||
               (opcode >= Opcode::Sput && opcode <= Opcode::SputShort)) {
      Stores &known = stores[cls->findDeclaredField(
          *cls->dexCache->getFieldRef(instruction.index))];
      if (const JavaType *type = fresh.lookup(instruction.a)) {
        known.areMixed |= known.allocated && known.allocated != type;
        known.allocated = type;
      }
    } else if (llvm::is_contained({Opcode::Const4, Opcode::MoveObject,
                                   Opcode::MoveResultObject, Opcode::AgetObject,
                                   Opcode::IgetObject, Opcode::SgetObject},
                                  opcode)) {
      fresh.erase(instruction.a);
    }
  });
}

const CodeSurvey::Stores *CodeSurvey::findStores(const Field *field) {
  if (readClasses.insert(field->parent).second)
    for (const Method &method : field->parent->methods)
      readStores(method);
  auto found = stores.find(field);
  return found == stores.end() ? nullptr : &found->second;
}

bool CodeSurvey::isConstant(const Field *field) {
  // A null is what the runtime replaces, as in System.out.
  if (!field->isStatic() || !field->isFinal() ||
      (field->getKind() == Kind::Reference && !field->initialValue.string))
    return false;
  return field->parent->dexFile
             ? !findStores(field)
             : !field->parent->findDeclaredMethod("<clinit>", "()V");
}

const Class *CodeSurvey::getLikelyClass(const Field *field) {
  const Stores *known = findStores(field);
  return known && known->allocated && !known->areMixed
             ? known->allocated->resolve()
             : nullptr;
}

unsigned CodeSurvey::countAllocations(const Class *cls) {
  if (!allocations) {
    allocations.emplace();
    for (const Class *input : cls->type->getTable().getInputClasses())
      for (const Method &method : input->methods)
        forEachInstruction(method, [&](const Instruction &instruction) {
          if (instruction.opcode == Opcode::NewInstance)
            ++(*allocations)[input->dexCache->getType(instruction.index)];
        });
  }
  return allocations->lookup(cls->type);
}
