//===- MutateCode.cpp - Aims most mutations at instructions ---------------===//
//
// A change at a random place nearly always breaks the file's structure, and so
// never reaches the verifier.
//
//===----------------------------------------------------------------------===//

#include "SealedDex.h"
#include "dexmlir/Dex/CodeItem.h"

#include <random>

using namespace dexmlir;

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

/// The code units of each method, if the bytes are a valid dex file.
static SmallVector<MutableArrayRef<uint8_t>> findCode(uint8_t *data,
                                                      size_t size) {
  SmallVector<MutableArrayRef<uint8_t>> found;
  std::optional<dex::Container> input =
      size && data[0] == 'd' ? openSealed(data, size) : std::nullopt;
  if (!input)
    return found;
  const dex::DexFile &file = *input->dexFiles.front();
  for (const dex::ClassDef &definition : file.getClasses()) {
    dex::ClassData members;
    file.readClassData(definition, members);
    for (const dex::Member &method : members.methods)
      if (method.codeOffset)
        found.emplace_back(data + method.codeOffset + sizeof(dex::CodeHeader),
                           2 * dex::CodeItem(file, method.codeOffset).numUnits);
  }
  return found;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  std::minstd_rand random(seed);
  SmallVector<MutableArrayRef<uint8_t>> methods;
  if (random() % 3)
    methods = findCode(data, size);
  if (methods.empty())
    return LLVMFuzzerMutate(data, size, maxSize);

  MutableArrayRef<uint8_t> code = methods[random() % methods.size()];
  // One bit often gives a related opcode, or another valid register or index.
  if (random() % 2)
    code[random() % code.size()] ^= 1 << random() % 8;
  else
    LLVMFuzzerMutate(code.data(), code.size(), code.size());
  return size;
}
