//===- CodeSection.cpp - Lays out the methods and their shims -------------===//

#include "CodeSection.h"

#include "DebugInfo.h"
#include "ImageBuilder.h"
#include "SymbolNames.h"
#include "dexmlir/Support/Counter.h"
#include "llvm/MC/MCContext.h"

using namespace dexmlir;
using namespace dexmlir::object;
using target::CompiledMethod;

static Counter numMethods("object", "methods");
static Counter numShims("object", "shims");

CodeSection::CodeSection(const target::Target &target, Output &output)
    : output(output),
      generator(target.createCodeGenerator(output.needsListings())),
      begin(
          output.getStreamer().getContext().getOrCreateSymbol("dexmlir:code")) {
  output.getStreamer().emitLabel(begin);
}

uint32_t CodeSection::allocate(const CompiledMethod &compiled) {
  uint64_t offset = llvm::alignToPowerOf2(size, compiled.alignment);
  size = offset + compiled.code.size();
  return offset;
}

Address CodeSection::getShim(const target::symbols::Shim &shim) {
  const void *constant = shim.definition;
  if (shim.method)
    constant = shim.method;
  Address &address =
      shims[{constant, 2 * unsigned(shim.entry) + shim.isSecond}];
  if (address.symbol)
    return address;

  ++numShims;
  NewShim &added = newShims.emplace_back();
  generator->compileShim(shim, added.compiled);
  address.symbol =
      output.getStreamer().getContext().createLocalSymbol(getShimName(shim));
  address.codeOffset = allocate(added.compiled);
  return added.address = address;
}

PlacedCode CodeSection::place(const CompiledMethod &compiled, uint32_t offset,
                              ImageBuilder &image) {
  addresses.clear();
  for (const target::Symbol &symbol : compiled.symbols) {
    const auto *shim = std::get_if<target::symbols::Shim>(&symbol);
    addresses.push_back(
        shim ? getShim(*shim)
             : image.getAddress(symbol, {begin, int32_t(offset)}));
  }
  return {compiled, begin, offset, addresses};
}

void CodeSection::emit(llvm::MCSymbol *symbol, const PlacedCode &placed) {
  output.align(placed);
  output.emitLabel(symbol, placed.compiled.code.size());
  output.emitCode(placed);
}

void CodeSection::addMethod(const Method &method,
                            const CompiledMethod &compiled, ImageBuilder &image,
                            DebugInfo *debugInfo) {
  uint32_t offset = allocate(compiled);
  llvm::MCSymbol *symbol = image.defineCode(method);
  if (method.hasCode()) {
    ++numMethods;
    output.getStreamer().emitSymbolAttribute(symbol,
                                             llvm::MCSA_ELF_TypeFunction);
    image.addCodeInfo(method, compiled, offset);
  }
  auto getClass = [&](const Class &definition) {
    return image.getClass(definition);
  };
  PlacedMethod placed = {place(compiled, offset, image), method, getClass};
  if (debugInfo) {
    debugInfo->addMethod(placed);
    placed.lines = &debugInfo->getLines();
  }
  emit(symbol, placed);

  for (const auto &[code, address] : newShims) {
    PlacedCode shim = place(code, *address.codeOffset, image);
    if ((shim.lines = placed.lines))
      shim.lines->beginShim(code);
    emit(address.symbol, shim);
  }
  newShims.clear();
}
