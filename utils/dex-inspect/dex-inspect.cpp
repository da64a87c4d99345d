//===- dex-inspect.cpp - Shows what the dex reader sees -------------------===//
//
// For tests of the reader and the class table, which need no MLIR. Its listing
// is what utils/compare-with-dexdump.py makes of dexdump's.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/DexCache.h"
#include "dexmlir/Dex/Container.h"
#include "dexmlir/Dex/DebugInfo.h"
#include "dexmlir/Dex/Instruction.h"
#include "dexmlir/Dex/Values.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Timer.h"

using namespace dexmlir;
using namespace dexmlir::dex;
namespace cl = llvm::cl;
using llvm::outs;

static cl::list<std::string> inputs(cl::Positional, cl::OneOrMore,
                                    cl::desc("<dex, apk or jar>..."));
static cl::opt<std::string> core("core-library", cl::value_desc("folder"),
                                 cl::desc("Resolve against these dex files"));
static cl::opt<bool> listCode("code", cl::desc("List the members and code"));
static cl::opt<bool> listClasses("classes", cl::desc("List the input classes"));
static cl::opt<bool> timing("time",
                            cl::desc("Time reading, linking and resolving"));

static void printInstruction(const CodeItem &code, uint32_t pc) {
  Instruction instruction = decode(&code.units[pc]);
  outs() << getMnemonic(instruction.opcode);
  auto isOneOf = [&](auto... formats) {
    return ((instruction.getInfo().format == formats) || ...);
  };
  using enum Format;
  unsigned numRegisters =
      isOneOf(F23x)                                               ? 3
      : isOneOf(F12x, F22b, F22c, F22s, F22t, F22x, F32x)         ? 2
      : isOneOf(F10t, F10x, F20t, F30t, F35c, F3rc, F45cc, F4rcc) ? 0
                                                                  : 1;
  uint16_t registers[] = {instruction.a, instruction.b, instruction.c};
  for (uint16_t number : ArrayRef(registers, numRegisters))
    outs() << " v" << number;
  if (instruction.isRange || instruction.numArguments <= 5)
    for (unsigned index = 0; index < instruction.numArguments; ++index)
      outs() << " v" << instruction.getArgument(index);

  if (isOneOf(F11n, F21h, F21s, F22b, F22s, F31i, F51l))
    outs() << " #" << instruction.literal;
  if (isOneOf(F10t, F20t, F21t, F22t, F30t, F31t))
    outs() << " ->" << pc + instruction.offset;
  if (instruction.getInfo().indexKind != IndexKind::None)
    outs() << " @" << instruction.index;
  if (isOneOf(F45cc, F4rcc))
    outs() << " @" << instruction.protoIndex;
}

static void printPayload(const CodeItem &code, uint32_t pc) {
  outs() << "payload " << measure(code.units, pc) << "\n    contents";
  if (auto cases = SwitchPayload::read(code.units, pc))
    for (unsigned index = 0; index < cases->size(); ++index)
      outs() << ' ' << cases->getKey(index) << ':' << cases->getOffset(index);
  else if (auto array = ArrayPayload::read(code.units, pc))
    outs() << ' ' << array->numElements << 'x' << array->elementSize << ' '
           << llvm::toHex(array->bytes);
}

static void printCode(const DexFile &file, const Member &method) {
  CodeItem code(file, method.codeOffset);
  outs() << "  frame " << code.numRegisters << ' ' << code.numIns << ' '
         << code.numOuts << '\n';
  for (uint32_t pc = 0, size;
       pc < code.numUnits && (size = measure(code.units, pc)); pc += size) {
    outs() << "  " << pc << ": ";
    (isPayload(code.units[pc]) ? printPayload : printInstruction)(code, pc);
    outs() << '\n';
  }

  SmallVector<Handler> handlers;
  for (const TryItem &item : code.tries) {
    outs() << "  try " << item.startPc << ' ' << item.getEndPc() << '\n';
    code.readHandlers(item, handlers);
    for (Handler handler : handlers)
      outs() << "  catch "
             << (handler.isCatchAll() ? "<any>"
                                      : file.getDescriptor(handler.typeIndex))
             << ' ' << handler.pc << '\n';
  }
  SmallVector<LineEntry> lines;
  readLines(code, lines);
  for (LineEntry entry : lines)
    outs() << "  line " << entry.pc << ' ' << entry.line << '\n';
  for (const Local &local :
       readLocals(code, method.index, method.accessFlags & abi::AccStatic))
    outs() << "  local " << local.startPc << ' ' << local.endPc << " v"
           << local.reg << ' ' << local.name << ' ' << local.descriptor << ' '
           << local.signature << '\n';
}

static void printValue(const DexFile &file, const Value &value) {
  outs() << "  value ";
  if (value.tag == ValueTag::String)
    outs() << "string " << llvm::toHex(file.getString(value.bits));
  else if (value.tag == ValueTag::Type)
    outs() << file.getDescriptor(value.bits);
  else if (value.tag == ValueTag::Float || value.tag == ValueTag::Double)
    outs() << llvm::format(
        "%g", std::bit_cast<double>(convertNumber(value, Kind::Double)));
  else if (value.tag == ValueTag::Boolean)
    outs() << (value.bits ? "true" : "false");
  else if (value.tag == ValueTag::Null)
    outs() << "null";
  else
    outs() << int64_t(value.bits);
  outs() << '\n';
}

static void printClass(const DexFile &file, const ClassDef &definition) {
  outs() << "class " << file.getDescriptor(definition.classIndex) << ' '
         << definition.accessFlags << '\n';
  if (definition.superclassIndex != kNoIndex)
    outs() << "extends " << file.getDescriptor(definition.superclassIndex)
           << '\n';
  for (uint16_t type : file.getTypeList(definition.interfacesOffset))
    outs() << "implements " << file.getDescriptor(type) << '\n';

  ClassData data;
  file.readClassData(definition, data);
  SmallVector<Value> values = readValues(file, definition.staticValuesOffset);
  for (auto [position, field] : llvm::enumerate(data.fields)) {
    const FieldId &id = file.getFields()[field.index];
    outs() << "member " << file.getString(id.nameIndex) << ' '
           << file.getDescriptor(id.typeIndex) << ' ' << field.accessFlags
           << '\n';
    if (position < values.size())
      printValue(file, values[position]);
  }
  for (const Member &method : data.methods) {
    const MethodId &id = file.getMethods()[method.index];
    SmallVector<char> prototype;
    file.appendProtoDescriptor(id.protoIndex, prototype);
    outs() << "member " << file.getString(id.nameIndex) << ' ' << prototype
           << ' ' << method.accessFlags << '\n';
    if (method.codeOffset)
      printCode(file, method);
  }
}

static void printContainer(const Container &container) {
  for (const auto &file : container.dexFiles) {
    outs() << "dex " << file->getName() << " version " << file->getVersion()
           << '\n';
    if (!listCode)
      continue;
    for (const ClassDef &definition : file->getClasses())
      printClass(*file, definition);
    for (uint32_t index = 0; index < file->getCount(IndexKind::CallSite);
         ++index) {
      CallSite site = readCallSite(*file, index);
      outs() << "call-site " << index << ' ' << site.bootstrapHandleIndex << ' '
             << file->getString(site.nameIndex) << ' ' << site.arguments.size()
             << '\n';
    }
  }
  if (!container.mainClass.empty())
    outs() << "main-class " << container.mainClass << '\n';
  for (const Resource &resource : container.resources)
    outs() << "resource " << resource.name << ' '
           << resource.contents->getBufferSize() << '\n';
}

static void printClasses(ClassTable &table) {
  for (const Class *input : table.getInputClasses())
    outs() << input->type->getPrettyName() << " from "
           << input->dexFile->getName() << ": "
           << (input->linked                 ? "linked"
               : input->errorMessage.empty() ? "unlinked"
                                             : input->errorMessage)
           << '\n';
  for (const JavaType *type : table.getMissingTypes())
    outs() << "missing " << type->getPrettyName() << '\n';
}

static void resolveAll(const DexCache &cache) {
  for (uint32_t index = 0; index < cache.getFile().getFields().size(); ++index)
    cache.getFieldRef(index)->resolve();
  for (uint32_t index = 0; index < cache.getFile().getMethods().size(); ++index)
    cache.getMethodRef(index)->resolve();
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv, "dex reader and class table\n");
  llvm::ExitOnError check("dex-inspect: error: ");
  llvm::TimerGroup timers("inspect", "Reading and linking");
  llvm::Timer mapping("map", "Open the core library", timers),
      reading("read", "Unpack and check the inputs", timers),
      linking("link", "Load and link their classes", timers),
      resolving("resolve", "Resolve all their references", timers);
  auto timeIf = [](llvm::Timer &timer) {
    return llvm::TimeRegion(timing ? &timer : nullptr);
  };

  ClassTable table;
  if (!core.empty()) {
    auto region = timeIf(mapping);
    check(table.addCoreLibrary(core));
    table.getKnownTypes().object->resolve();
  }
  for (StringRef path : inputs) {
    auto region = timeIf(reading);
    Container container =
        check(openContainer(path, {.readResources = !timing}));
    printContainer(container);
    for (auto &file : container.dexFiles)
      table.addDexFile(std::move(file), Origin::Input);
  }
  {
    auto region = timeIf(linking);
    (void)table.getInputClasses();
  }
  if (listClasses)
    printClasses(table);
  auto region = timeIf(resolving);
  for (const DexCache *cache : table.getDexFiles())
    if (cache->getOrigin() == Origin::Input)
      resolveAll(*cache);
  return 0;
}
