//===- dex-fuzzer.cpp - Fuzzes the reader, the linker and the verifier ----===//

#include "SealedDex.h"
#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/Verifier.h"

using namespace dexmlir;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::optional<dex::Container> input = openSealed(data, size);
  if (!input)
    return 0;
  ClassTable table;
  for (auto &file : input->dexFiles)
    table.addDexFile(std::move(file), Origin::Input);
  Verifier verifier;
  for (const Class *definition : table.getInputClasses())
    for (const Method &method : definition->methods)
      if (method.codeOffset)
        verifier.verify(&method);
  return 0;
}
