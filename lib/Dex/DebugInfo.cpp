//===- DebugInfo.cpp - Source lines and local variables -------------------===//

#include "dexmlir/Dex/DebugInfo.h"

#include "dexmlir/ABI/Basics.h"
#include "llvm/ADT/DenseMap.h"

using namespace dexmlir;
using namespace dexmlir::dex;

namespace {
enum Command : uint8_t {
  EndSequence,
  AdvancePc,
  AdvanceLine,
  StartLocal,
  StartLocalExtended,
  EndLocal,
  RestartLocal,
  SetPrologueEnd,
  SetEpilogueBegin,
  SetFile,
  /// This and those above it advance both pc and line, and make an entry.
  FirstSpecial,
};
constexpr int kLineBase = -4;
constexpr unsigned kLineRange = 15;

/// A command about a local variable.
struct LocalEvent {
  Command command;
  uint32_t pc;
  uint32_t reg;
  uint32_t nameIndex = kNoIndex;
  uint32_t typeIndex = kNoIndex;
  uint32_t signatureIndex = kNoIndex;
};
} // namespace

/// Runs the state machine up to the end of the code. R8 shares one long program
/// among many methods, so the rest of it may be much longer.
template <typename OnParameter, typename OnLine, typename OnLocal>
static void interpret(const CodeItem &code, OnParameter onParameter,
                      OnLine onLine, OnLocal onLocal) {
  if (!code.debugInfoOffset)
    return;
  ByteReader reader = code.file->readAt(code.debugInfoOffset);
  uint32_t line = reader.readUleb();
  uint32_t numParameters = reader.readUleb();
  for (uint32_t index = 0; index < numParameters && !reader.hasFailed();
       ++index)
    onParameter(index, reader.readOptionalIndex());

  for (uint64_t pc = 0; pc < code.numUnits;) {
    switch (auto command = Command(reader.readByte())) {
    case EndSequence:
      return;
    case AdvancePc:
      pc += reader.readUleb();
      break;
    case AdvanceLine:
      line += reader.readSleb();
      break;
    case StartLocal:
    case StartLocalExtended:
      onLocal(LocalEvent{StartLocal, uint32_t(pc), reader.readUleb(),
                         reader.readOptionalIndex(), reader.readOptionalIndex(),
                         command == StartLocal ? kNoIndex
                                               : reader.readOptionalIndex()});
      break;
    case EndLocal:
    case RestartLocal:
      onLocal(LocalEvent{command, uint32_t(pc), reader.readUleb()});
      break;
    case SetPrologueEnd:
    case SetEpilogueBegin:
      break;
    case SetFile:
      reader.readOptionalIndex();
      break;
    default:
      pc += (command - FirstSpecial) / kLineRange;
      line += kLineBase + (command - FirstSpecial) % kLineRange;
      if (pc < code.numUnits)
        onLine(LineEntry{uint32_t(pc), line});
    }
  }
}

static constexpr auto ignore = [](auto...) {};

void dex::readLines(const CodeItem &code, SmallVectorImpl<LineEntry> &lines) {
  lines.clear();
  interpret(
      code, ignore, [&](LineEntry entry) { lines.push_back(entry); }, ignore);
}

uint32_t dex::findLine(ArrayRef<LineEntry> lines, uint32_t pc) {
  const LineEntry *next = llvm::partition_point(
      lines, [&](LineEntry entry) { return entry.pc <= pc; });
  return next == lines.begin() ? 0 : next[-1].line;
}

SmallVector<Local, 0> dex::readLocals(const CodeItem &code,
                                      uint32_t methodIndex, bool isStatic) {
  if (!code.debugInfoOffset)
    return {};
  const DexFile &file = *code.file;
  auto getString = [&](uint32_t index) {
    return index < file.getCount(IndexKind::String) ? file.getString(index)
                                                    : StringRef();
  };
  auto getDescriptor = [&](uint32_t index) {
    return index < file.getCount(IndexKind::Type) ? file.getDescriptor(index)
                                                  : StringRef();
  };

  // A local is open while its end is that of the code.
  SmallVector<Local, 0> locals;
  llvm::SmallDenseMap<uint32_t, unsigned, 16> lastInRegister;
  auto start = [&](uint32_t pc, uint32_t reg, StringRef name,
                   StringRef descriptor, StringRef signature = {}) {
    if (reg >= code.numRegisters)
      return;
    lastInRegister[reg] = locals.size();
    locals.push_back(
        {pc, code.numUnits, uint16_t(reg), name, descriptor, signature});
  };

  const MethodId &method = file.getMethods()[methodIndex];
  uint32_t nextArgument = code.numRegisters - code.numIns;
  if (!isStatic)
    start(0, nextArgument++, "this", file.getDescriptor(method.classIndex));
  size_t firstParameter = locals.size();
  for (uint16_t type :
       file.getTypeList(file.getProtos()[method.protoIndex].parametersOffset)) {
    StringRef descriptor = file.getDescriptor(type);
    start(0, nextArgument, {}, descriptor);
    nextArgument += abi::isWide(abi::getKind(descriptor.front())) ? 2 : 1;
  }

  auto onParameter = [&](uint32_t index, uint32_t nameIndex) {
    if (firstParameter + index < locals.size())
      locals[firstParameter + index].name = getString(nameIndex);
  };
  auto onLocal = [&](const LocalEvent &event) {
    if (event.reg >= code.numRegisters)
      return;
    auto found = lastInRegister.find(event.reg);
    Local *last =
        found == lastInRegister.end() ? nullptr : &locals[found->second];
    bool isOpen = last && last->endPc == code.numUnits;
    if (event.command == RestartLocal) {
      if (last && !isOpen)
        start(event.pc, event.reg, last->name, last->descriptor,
              last->signature);
      return;
    }
    if (isOpen)
      last->endPc = event.pc;
    if (event.command == StartLocal)
      start(event.pc, event.reg, getString(event.nameIndex),
            getDescriptor(event.typeIndex), getString(event.signatureIndex));
  };
  interpret(code, onParameter, ignore, onLocal);

  llvm::erase_if(
      locals, [](const Local &local) { return local.startPc == local.endPc; });
  return locals;
}
