//===- DebugInfo.cpp - DWARF methods, inlined calls and variables ---------===//

#include "DebugInfo.h"

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Dex/DebugInfo.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/MC/MCContext.h"

using namespace dexmlir;
using namespace dexmlir::object;
using namespace llvm::dwarf;
using target::SourceMap;

/// The method itself, or one inlined call.
struct DebugInfo::Scope {
  const Method *method;
  unsigned parent = 0;
  uint32_t callLine = 0;
  /// Offsets in the code section. They cover the children's.
  SmallVector<std::pair<uint32_t, uint32_t>, 2> ranges = {};
  SmallVector<unsigned, 2> children = {};
};

/// A place in one of DWARF's sections.
static Address locate(llvm::MCSection *section, size_t offset = 0) {
  return {section->getBeginSymbol(), int32_t(offset)};
}

static void appendRange(Blob &section, uint64_t begin, uint64_t end) {
  section.appendNumber(begin);
  section.appendNumber(end);
}

static void endList(Blob &section) { appendRange(section, 0, 0); }

static DwarfValue getFullName(const auto &member, Attribute as = DW_AT_name) {
  return DwarfValue::text(
      as, (member.owner->getPrettyName() + "." + member.name).str());
}

DebugInfo::DebugInfo(const target::Target &target, Output &output,
                     llvm::MCSymbol *codeBegin)
    : target(target), output(output),
      sections(*output.getStreamer().getContext().getObjectFileInfo()),
      lines(output.getStreamer()) {
  Blob &info = entries.info;
  info.appendNumber<uint32_t>(/*length=*/0);
  info.appendNumber<uint16_t>(/*version=*/4);
  info.refer(info.appendNumber<uint32_t>(0),
             locate(sections.getDwarfAbbrevSection()));
  info.appendNumber<uint8_t>(/*address size=*/sizeof(uint64_t));
  entries.open(DW_TAG_compile_unit,
               {DwarfValue::text(DW_AT_producer, "dexmlir"),
                DwarfValue::number(DW_AT_language, DW_LANG_Java),
                DwarfValue::text(DW_AT_name, "dex"),
                DwarfValue::link(DW_AT_stmt_list,
                                 locate(sections.getDwarfLineSection())),
                DwarfValue::code(DW_AT_low_pc, {codeBegin}),
                {DW_AT_high_pc, DW_FORM_data4}});
  codeSizeOffset = entries.locateLastWord();
}

//===----------------------------------------------------------------------===//
// Methods
//===----------------------------------------------------------------------===//

SmallVector<DwarfValue> DebugInfo::describe(const Method &method) {
  return {getFullName(method), DwarfValue::flag(DW_AT_external),
          DwarfValue::number(DW_AT_decl_file, lines.getFile(*method.parent)),
          DwarfValue::number(DW_AT_decl_line, getFirstLine(method))};
}

/// The first is the method's own.
std::vector<DebugInfo::Scope>
DebugInfo::findScopes(const PlacedMethod &placed) {
  const SourceMap &map = *placed.compiled.sourceMap;
  std::vector<Scope> scopes = {{&placed.method}};
  SmallVector<unsigned> scopeOfPosition;
  llvm::DenseMap<std::pair<uint32_t, const Method *>, unsigned> calls;
  for (const target::Position &position : map.positions) {
    unsigned &scope = calls[{position.caller, position.inlinee}];
    if (position.caller && !scope) {
      scope = scopes.size();
      scopes.push_back({position.inlinee, scopeOfPosition[position.caller - 1],
                        map.positions[position.caller - 1].line});
    }
    scopeOfPosition.push_back(scope);
  }

  for (auto [index, run] : llvm::enumerate(map.runs)) {
    uint32_t begin = placed.offset + run.offset;
    uint32_t end = placed.offset + (index + 1 < map.runs.size()
                                        ? map.runs[index + 1].offset
                                        : placed.compiled.dataOffset);
    for (unsigned number = scopeOfPosition[run.position]; number;
         number = scopes[number].parent) {
      Scope &scope = scopes[number];
      if (scope.ranges.empty())
        scopes[scope.parent].children.push_back(number);
      if (scope.ranges.empty() || scope.ranges.back().second != begin)
        scope.ranges.emplace_back(begin, end);
      scope.ranges.back().second = end;
    }
  }
  return scopes;
}

void DebugInfo::addInlinedCalls(const std::vector<Scope> &scopes) {
  // For each open entry, the children that are still to come.
  SmallVector<ArrayRef<unsigned>> stack = {scopes.front().children};
  while (stack.size() > 1 || !stack.back().empty()) {
    if (stack.back().empty()) {
      stack.pop_back();
      entries.close();
      continue;
    }
    const Scope &scope = scopes[stack.back().consume_front()];
    const Class &caller = *scopes[scope.parent].method->parent;
    entries.add(
        DW_TAG_inlined_subroutine,
        {DwarfValue::entry(DW_AT_abstract_origin, origins[scope.method]),
         DwarfValue::link(DW_AT_ranges, locate(sections.getDwarfRangesSection(),
                                               ranges.bytes.size())),
         DwarfValue::number(DW_AT_call_file, lines.getFile(caller)),
         DwarfValue::number(DW_AT_call_line, scope.callLine)},
        /*isOpen=*/!scope.children.empty());
    for (auto [begin, end] : scope.ranges)
      appendRange(ranges, begin, end);
    endList(ranges);
    if (!scope.children.empty())
      stack.push_back(scope.children);
  }
}

void DebugInfo::addMethod(const PlacedMethod &placed) {
  lines.beginMethod(placed.method, placed.compiled);
  if (!placed.compiled.sourceMap)
    return;

  std::vector<Scope> scopes = findScopes(placed);
  for (const Scope &scope : scopes) {
    if (scope.ranges.empty() || origins.contains(scope.method))
      continue;
    SmallVector<DwarfValue> values = describe(*scope.method);
    values.push_back(DwarfValue::number(DW_AT_inline, DW_INL_inlined));
    origins[scope.method] = entries.add(DW_TAG_subprogram, values);
  }
  bool isDebuggable = !placed.compiled.sourceMap->snapshots.empty();
  if (isDebuggable)
    addStaticFields(placed);

  SmallVector<DwarfValue> values = describe(placed.method);
  // Without a linkage name, gdb would append C++'s list of parameters.
  values.append(
      {getFullName(placed.method, DW_AT_linkage_name),
       DwarfValue::code(DW_AT_low_pc,
                        {placed.sectionBegin, int32_t(placed.offset)}),
       DwarfValue::number(DW_AT_high_pc, placed.compiled.code.size()),
       DwarfValue::expression(DW_AT_frame_base, {DW_OP_call_frame_cfa})});
  const JavaType *result = placed.method.prototype->result;
  if (isDebuggable && result->getKind() != Kind::Void)
    types.addTyped(DW_TAG_subprogram, std::move(values), result,
                   /*isInstance=*/false, /*isOpen=*/true);
  else
    entries.open(DW_TAG_subprogram, values);
  if (isDebuggable)
    addVariables(placed);
  addInlinedCalls(scopes);
  entries.close();
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

void DebugInfo::addStaticFields(const PlacedMethod &placed) {
  const Class *owner = placed.method.parent;
  if (!owner->linked || !classesWithStatics.insert(owner).second)
    return;
  for (const Field &field : owner->fields) {
    if (!field.isStatic())
      continue;
    Address address = placed.getClass(*owner);
    address.addend += int32_t(field.offset);
    types.addTyped(DW_TAG_variable,
                   {getFullName(field), DwarfValue::flag(DW_AT_external),
                    DwarfValue::memory(DW_AT_location, address)},
                   field.type);
  }
}

void DebugInfo::addLocation(const PlacedMethod &placed,
                            const SourceMap::Snapshot &snapshot,
                            const SourceMap::Whereabouts &where) {
  using Whereabouts = SourceMap::Whereabouts;
  appendRange(locations, placed.offset + snapshot.begin,
              placed.offset + snapshot.end);
  uint32_t sizeOffset = locations.appendNumber<uint16_t>(0);
  switch (where.kind) {
  case Whereabouts::InRegister:
    locations.appendNumber<uint8_t>(DW_OP_regx);
    appendUleb(locations.bytes,
               target.getDwarfNumber(target::Register(where.value)));
    break;
  case Whereabouts::InFrame:
    locations.appendNumber<uint8_t>(DW_OP_fbreg);
    appendSleb(locations.bytes, where.value);
    break;
  case Whereabouts::IsNumber:
    locations.appendNumber<uint8_t>(DW_OP_consts);
    appendSleb(locations.bytes, where.value);
    locations.appendNumber<uint8_t>(DW_OP_stack_value);
    break;
  case Whereabouts::IsAddress:
    appendAddressOperation(locations, placed.addresses[where.value]);
    locations.appendNumber<uint8_t>(DW_OP_stack_value);
    break;
  }
  locations.write<uint16_t>(sizeOffset, locations.bytes.size() - sizeOffset -
                                            sizeof(uint16_t));
}

void DebugInfo::addVariables(const PlacedMethod &placed) {
  const Method &method = placed.method;
  if (!method.codeOffset)
    return;
  dex::CodeItem code(*method.parent->dexFile, method.codeOffset);
  auto isParameter = [&](const dex::Local &local) {
    return !local.startPc && local.reg >= code.numRegisters - code.numIns;
  };
  // One variable may move between registers, or be declared in several blocks.
  llvm::MapVector<std::pair<StringRef, StringRef>, SmallVector<dex::Local, 1>>
      variables;
  for (const dex::Local &local :
       dex::readLocals(code, method.dexIndex, method.isStatic()))
    if (!local.name.empty() && !local.descriptor.empty())
      variables[{local.name, local.descriptor}].push_back(local);

  for (auto &[key, parts] : variables) {
    types.addTyped(
        isParameter(parts.front()) ? DW_TAG_formal_parameter : DW_TAG_variable,
        {DwarfValue::text(DW_AT_name, key.first),
         DwarfValue::link(DW_AT_location, locate(sections.getDwarfLocSection(),
                                                 locations.bytes.size()))},
        method.owner->getTable().getType(key.second));
    for (const SourceMap::Snapshot &snapshot :
         placed.compiled.sourceMap->snapshots) {
      const dex::Local *part = llvm::find_if(parts, [&](const auto &part) {
        return part.startPc <= snapshot.dexPc && snapshot.dexPc < part.endPc;
      });
      if (part == parts.end() || snapshot.begin == snapshot.end)
        continue;
      const auto *where = std::ranges::find(
          snapshot.registers, part->reg, &SourceMap::Whereabouts::dexRegister);
      if (where != snapshot.registers.end())
        addLocation(placed, snapshot, *where);
    }
    endList(locations);
  }
}

void DebugInfo::finish(uint32_t codeSize) {
  // Without code there is no line table to refer to.
  if (!codeSize)
    return;
  types.finish();
  entries.close();
  entries.abbreviations.bytes.push_back(0);
  entries.info.write<uint32_t>(0, entries.locateLastWord());
  entries.info.write(codeSizeOffset, codeSize);

  output.emitData(sections.getDwarfAbbrevSection(),
                  std::move(entries.abbreviations));
  output.emitData(sections.getDwarfRangesSection(), std::move(ranges));
  output.emitData(sections.getDwarfLocSection(), std::move(locations));
  output.emitData(sections.getDwarfInfoSection(), std::move(entries.info));
}
