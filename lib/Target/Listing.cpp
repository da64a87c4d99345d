//===- Listing.cpp - A method's instructions, for assembly output ---------===//

#include "Listing.h"
#include "dexmlir/Target/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbol.h"

#include <map>

using namespace dexmlir;
using namespace dexmlir::target;
using llvm::MCExpr;

namespace {
class Printer {
public:
  Printer(const CompiledMethod &method, llvm::MCStreamer &streamer,
          function_ref<const MCExpr *(unsigned symbol)> getAddress)
      : method(method), streamer(streamer), context(streamer.getContext()),
        getAddress(getAddress) {
    createLabels();
  }

  void printLabel(uint32_t offset);
  void printLine(const Listing::Line &line, uint32_t end,
                 const llvm::MCSubtargetInfo &subtarget);
  void printData();

private:
  void createLabels();
  const MCExpr *getExpr(uint32_t offset) {
    return llvm::MCSymbolRefExpr::create(labels.at(offset), context);
  }
  const MCExpr *getExpr(const Listing::Reference &reference);
  void describe(const Safepoint &safepoint);

  const CompiledMethod &method;
  llvm::MCStreamer &streamer;
  llvm::MCContext &context;
  function_ref<const MCExpr *(unsigned symbol)> getAddress;
  std::map<uint32_t, llvm::MCSymbol *> labels;
  ArrayRef<Safepoint> safepoints = method.safepoints;
  ArrayRef<Relocation> tableEntries = method.relocations;
};
} // namespace

void Printer::createLabels() {
  for (const Listing::Line &line : method.listing->lines)
    for (const Listing::Reference &reference : line.references)
      if (!reference.symbol)
        labels[reference.offset];
  for (const Safepoint &safepoint : method.safepoints)
    if (safepoint.handler)
      labels[safepoint.handler];
  tableEntries = tableEntries.drop_while([&](const Relocation &relocation) {
    return relocation.offset < method.dataOffset;
  });
  for (const Relocation &entry : tableEntries)
    labels[entry.addend];
  for (auto &[offset, label] : labels)
    label = context.createNamedTempSymbol("");
}

void Printer::printLabel(uint32_t offset) {
  if (auto found = labels.find(offset); found != labels.end())
    streamer.emitLabel(found->second);
}

const MCExpr *Printer::getExpr(const Listing::Reference &reference) {
  const MCExpr *expr = reference.symbol ? getAddress(*reference.symbol)
                                        : getExpr(reference.offset);
  if (reference.addend)
    expr = llvm::MCBinaryExpr::createAdd(
        expr, llvm::MCConstantExpr::create(reference.addend, context), context);
  if (reference.specifier)
    expr = llvm::MCSpecifierExpr::create(expr, *reference.specifier, context);
  return expr;
}

void Printer::describe(const Safepoint &safepoint) {
  raw_ostream &text = streamer.getCommentOS();
  text << "safepoint";
  if (uint32_t line = method.positions[safepoint.position].line)
    text << ", line " << line;
  if (safepoint.handler)
    text << ", handler " << labels.at(safepoint.handler)->getName();
  if (safepoint.registers || safepoint.numRootSlots)
    text << ", roots";
  for (uint32_t rest = safepoint.registers; rest; rest &= rest - 1)
    text << " r" << std::countr_zero(rest);
  for (uint32_t slot : method.getRootSlots(safepoint))
    text << " sp+" << 8 * slot;
  text << "; dex pc "
       << method.listing->dexPcs[&safepoint - method.safepoints.data()];
  if (const Method *inlinee = method.positions[safepoint.position].inlinee)
    llvm::printEscapedString(inlinee->str(), text << " of ");
  text << '\n';
}

void Printer::printLine(const Listing::Line &line, uint32_t end,
                        const llvm::MCSubtargetInfo &subtarget) {
  if (line.alignment)
    return streamer.emitCodeAlignment(llvm::Align(line.alignment), &subtarget);
  llvm::MCInst instruction = line.instruction;
  for (const Listing::Reference &reference : line.references)
    instruction.getOperand(reference.operand).setExpr(getExpr(reference));
  bool isSafepoint = !safepoints.empty() && safepoints.front().pc <= end;
  if (!line.comment.empty())
    streamer.AddComment(line.comment + (isSafepoint ? ": " : ""), !isSafepoint);
  if (isSafepoint)
    describe(safepoints.consume_front());
  streamer.emitInstruction(instruction, subtarget);
}

void Printer::printData() {
  for (uint32_t offset = method.dataOffset; offset < method.code.size();) {
    printLabel(offset);
    if (!tableEntries.empty() && tableEntries.front().offset == offset) {
      streamer.emitValue(getExpr(tableEntries.consume_front().addend), 4);
      offset += 4;
      continue;
    }
    auto next = labels.upper_bound(offset);
    uint32_t end = next == labels.end() ? method.code.size() : next->first;
    streamer.emitBinaryData(
        llvm::toStringRef(ArrayRef(method.code).slice(offset, end - offset)));
    offset = end;
  }
}

void Target::emitListing(
    const CompiledMethod &method, llvm::MCStreamer &streamer,
    function_ref<const MCExpr *(unsigned symbol)> getAddress,
    function_ref<void(uint32_t offset)> reach) const {
  Printer printer(method, streamer, getAddress);
  for (ArrayRef<Listing::Line> rest = method.listing->lines; !rest.empty();) {
    const Listing::Line &line = rest.consume_front();
    uint32_t end = rest.empty() ? method.dataOffset : rest[0].offset;
    reach(line.offset);
    printer.printLabel(line.offset);
    printer.printLine(line, end, getSubtargetInfo());
  }
  printer.printData();
}
