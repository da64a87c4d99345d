//===- FieldSurvey.cpp - What a class stores in its fields ----------------===//

#include "dexmlir/Dialect/HGraph/Analysis/FieldSurvey.h"

#include "dexmlir/Classes/Instructions.h"

using namespace dexmlir;
using namespace dexmlir::hgraph;
using dex::Instruction;
using dex::Opcode;

void FieldSurvey::readStores(const Method &method) {
  const Class *cls = method.parent;
  // The registers that hold a new object, if branches are ignored.
  llvm::SmallDenseMap<unsigned, const JavaType *, 8> fresh;
  forEachInstruction(method, [&](const Instruction &instruction, uint32_t) {
    Opcode opcode = instruction.opcode;
    if (opcode == Opcode::NewInstance) {
      fresh[instruction.a] = cls->dexCache->getType(instruction.index);
    } else if (opcode == Opcode::IputObject ||
               (opcode >= Opcode::Sput && opcode <= Opcode::SputShort)) {
      Stores &known = stores[cls->findDeclaredField(
          *cls->dexCache->getFieldRef(instruction.index))];
      known.outsideInitializer |= method.name != "<clinit>";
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

const FieldSurvey::Stores *FieldSurvey::findStores(const Field *field) {
  if (readClasses.insert(field->parent).second)
    for (const Method &method : field->parent->methods)
      readStores(method);
  auto found = stores.find(field);
  return found == stores.end() ? nullptr : &found->second;
}

bool FieldSurvey::isConstant(const Field *field) {
  // A null is what the runtime replaces, as in System.out.
  if (!field->isStatic() || !field->isFinal() ||
      (field->getKind() == Kind::Reference && !field->initialValue.string))
    return false;
  return field->parent->dexFile
             ? !findStores(field)
             : !field->parent->findDeclaredMethod("<clinit>", "()V");
}

bool FieldSurvey::isSetOnlyByInitializer(const Field *field) {
  const Stores *known = findStores(field);
  return !known || !known->outsideInitializer;
}

const Class *FieldSurvey::getLikelyClass(const Field *field) {
  const Stores *known = findStores(field);
  return known && known->allocated && !known->areMixed
             ? known->allocated->resolve()
             : nullptr;
}
