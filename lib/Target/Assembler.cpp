//===- Assembler.cpp - From instructions and labels to bytes --------------===//
//
// Instructions are encoded as they come, with a gap left for each branch and
// each alignment. finish() sizes the gaps, and copies the code once to fill
// them.
//
//===----------------------------------------------------------------------===//

#include "dexmlir/Target/Assembler.h"
#include "Listing.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Endian.h"

using namespace dexmlir;
using namespace dexmlir::target;

static constexpr unsigned kMaxInstructionSize = 15;
static constexpr unsigned kEncodingCacheBits = 12;

/// What MC made of an instruction. Programs repeat a few thousand forms, and
/// looking one up is several times faster than encoding it again.
struct alignas(64) Assembler::Encoding {
  using Key = std::array<uint64_t, Instruction::kMaxOperands>;
  struct Field {
    uint8_t operand, offset;
    FixupType type;
  };

  Key key = {};
  uint32_t opcode = ~0U;
  std::array<Field, 2> fields;
  uint8_t size : 4 = 0;
  uint8_t numFields : 2 = 0;
  std::array<uint8_t, kMaxInstructionSize> bytes;
};

Assembler::Assembler(const Target &target, bool keepListings)
    : target(target), keepListings(keepListings),
      context(std::make_unique<llvm::MCContext>(
          target.getTriple(), &target.getAsmInfo(), &target.getRegisterInfo(),
          &target.getSubtargetInfo())),
      emitter(target.getLLVMTarget().createMCCodeEmitter(target.getInstrInfo(),
                                                         *context)),
      backend(target.getLLVMTarget().createMCAsmBackend(
          target.getSubtargetInfo(), target.getRegisterInfo(),
          target.getOptions())),
      placeholder(
          llvm::MCSymbolRefExpr::create(context->createTempSymbol(), *context)),
      encodings(new Encoding[1 << kEncodingCacheBits]) {}

Assembler::~Assembler() = default;

void Assembler::begin(CompiledMethod &result) {
  method = &result;
  method->clear();
  size = numGaps = 0;
  canRetract = false;
  labels.assign(1, {});
  gaps.clear();
  fixups.clear();
  literals.clear();
  literalBytes.clear();
  tableEntries.clear();
  frameRuleMarks.clear();
  lines.clear();
  pendingComment = {};
}

Label Assembler::getLabel(const Symbol &symbol) {
  labels.push_back({{}, uint32_t(method->symbols.size())});
  method->symbols.push_back(symbol);
  return Label(labels.size() - 1);
}

Label Assembler::getLiteral(ArrayRef<uint8_t> bytes, unsigned alignment) {
  constexpr unsigned kSearchLimit = 32;
  for (const Literal &old : ArrayRef(literals).take_back(kSearchLimit))
    if (!old.isTable && old.alignment == alignment &&
        ArrayRef(literalBytes).slice(old.begin, old.size) == bytes)
      return old.label;
  literals.push_back({createLabel(), uint32_t(literalBytes.size()),
                      uint32_t(bytes.size()), alignment, false});
  llvm::append_range(literalBytes, bytes);
  return literals.back().label;
}

Label Assembler::getLiteral(uint64_t bits, unsigned size) {
  std::array<uint8_t, sizeof(bits)> bytes;
  llvm::support::endian::write64le(bytes.data(), bits);
  return getLiteral(ArrayRef(bytes).take_front(size), size);
}

Label Assembler::getTable(ArrayRef<Label> entries) {
  literals.push_back({createLabel(), uint32_t(tableEntries.size()),
                      uint32_t(entries.size()), sizeof(uint32_t), true});
  llvm::append_range(tableEntries, entries);
  return literals.back().label;
}

void Assembler::addBranch(const Branch &branch) {
  gaps.push_back({branch, size, branch.longSize});
  ++numGaps;
  canRetract = false;
}

void Assembler::align(unsigned alignment) {
  method->alignment = std::max(method->alignment, alignment);
  addBranch({Label::None, alignment, 0, 0, uint8_t(alignment - 1)});
}

void Assembler::addFrameRule(FrameRule::Kind kind, int32_t value,
                             unsigned dwarfRegister) {
  frameRuleMarks.push_back(getMark());
  canRetract = false;
  method->frameRules.push_back({0, kind, uint8_t(dwarfRegister), value});
}

uint8_t *Assembler::reserve(size_t bytes) {
  if (LLVM_UNLIKELY(size + bytes > buffer.size()))
    buffer.resize(2 * (size + bytes));
  return buffer.data() + size;
}

void Assembler::append(ArrayRef<uint8_t> bytes) {
  llvm::copy(bytes, reserve(bytes.size()));
  size += bytes.size();
}

//===----------------------------------------------------------------------===//
// Encoding
//===----------------------------------------------------------------------===//

void Assembler::encode(const Instruction &instruction, Encoding &encoding) {
  llvm::MCInst lowered;
  lower(instruction, placeholder, lowered);
  SmallVector<char, kMaxInstructionSize> bytes;
  SmallVector<llvm::MCFixup, 2> fields;
  emitter->encodeInstruction(lowered, bytes, fields, target.getSubtargetInfo());
  llvm::copy(bytes, encoding.bytes.begin());
  encoding.size = bytes.size();
  encoding.numFields = 0;
  for (auto [index, operand] : llvm::enumerate(instruction.operands)) {
    if (operand.label == Label::None)
      continue;
    const llvm::MCFixup &field = fields[encoding.numFields];
    encoding.fields[encoding.numFields++] = {
        uint8_t(index), uint8_t(field.getOffset()),
        getFixupType(instruction, operand, field, bytes.size())};
  }
}

const Assembler::Encoding &
Assembler::getEncoding(const Instruction &instruction) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  Encoding::Key key = {};
  uint64_t hash = instruction.opcode * kGoldenRatio;
  bool fitsKey = true;
  for (unsigned index = 0; index < key.size(); ++index) {
    const Operand &operand = instruction.operands[index];
    if (operand.form == Operand::Absent)
      break;
    bool hasLabel = operand.label != Label::None;
    fitsKey &= llvm::isInt<32>(operand.value);
    key[index] = uint64_t(hasLabel ? 0 : operand.value) << 32 |
                 unsigned(operand.base) << 16 | unsigned(operand.index) << 8 |
                 operand.form << 4 | operand.scale << 2 | operand.wraps << 1 |
                 hasLabel;
    hash = (std::rotl(hash, 23) ^ key[index]) * kGoldenRatio;
  }
  Encoding &entry = encodings[hash >> (64 - kEncodingCacheBits)];
  if (entry.opcode != instruction.opcode || entry.key != key || !fitsKey) {
    encode(instruction, entry);
    entry.key = key;
    entry.opcode = fitsKey ? instruction.opcode : ~0U;
  }
  return entry;
}

void Assembler::emit(const Instruction &instruction) {
  if (LLVM_UNLIKELY(keepListings))
    lines.push_back(
        {getMark(), instruction, std::exchange(pendingComment, {})});
  const Encoding &encoding = getEncoding(instruction);
  for (const Encoding::Field &field :
       ArrayRef(encoding.fields).take_front(encoding.numFields)) {
    const Operand &operand = instruction.operands[field.operand];
    fixups.push_back({{size + field.offset, numGaps},
                      operand.label,
                      int32_t(operand.value),
                      field.type});
  }
  llvm::copy(encoding.bytes, reserve(kMaxInstructionSize));
  bool mayFault =
      llvm::any_of(instruction.operands,
                   [](const Operand &operand) { return operand.mayFault; });
  if (mayFault)
    bind(faultLabels.first);
  size += encoding.size;
  if (mayFault)
    bind(faultLabels.second);
  canRetract = true;
}

bool Assembler::retract(unsigned instructionSize) {
  if (!std::exchange(canRetract, false))
    return false;
  size -= instructionSize;
  if (keepListings)
    lines.pop_back();
  return true;
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

void Assembler::sumGaps() {
  growth.assign(1, 0);
  for (const Gap &gap : gaps)
    growth.push_back(growth.back() + gap.size);
}

/// Starts with every gap at its largest. Shrinking one only brings branches
/// closer to their targets, so it is safe to stop after any round.
void Assembler::relaxBranches() {
  constexpr unsigned kMaxRounds = 4;
  sumGaps();
  for (unsigned round = 0; round < kMaxRounds; ++round) {
    bool shrank = false, anyLong = false;
    for (auto [index, gap] : llvm::enumerate(gaps)) {
      const Branch &branch = gap.branch;
      if (branch.target == Label::None || gap.size == branch.shortSize)
        continue;
      int64_t distance =
          int64_t(getOffset(branch.target)) - (gap.bytesBefore + growth[index]);
      if (distance > 0)
        distance -= branch.longSize - branch.shortSize;
      bool fits = std::abs(distance) <= branch.reach;
      if (fits)
        gap.size = branch.shortSize;
      (fits ? shrank : anyLong) = true;
    }
    if (!shrank || !anyLong)
      break;
    sumGaps();
  }

  for (auto [index, gap] : llvm::enumerate(gaps)) {
    if (gap.branch.target == Label::None)
      gap.size = llvm::offsetToAlignment(gap.bytesBefore + growth[index],
                                         llvm::Align(gap.branch.condition));
    growth[index + 1] = growth[index] + gap.size;
  }
}

void Assembler::fillGaps() {
  if (gaps.empty())
    return;
  buffer.swap(spareBuffer);
  ArrayRef<uint8_t> rest(spareBuffer.data(), size);
  size = numGaps = 0;
  pendingComment = {};
  for (const Gap &gap : gaps) {
    size_t length = gap.bytesBefore - (rest.data() - spareBuffer.data());
    append(rest.take_front(length));
    rest = rest.drop_front(length);
    if (gap.branch.target != Label::None) {
      emitBranch(gap.branch, gap.size != gap.branch.shortSize);
      continue;
    }
    SmallVector<char, 32> nops;
    llvm::raw_svector_ostream stream(nops);
    backend->writeNopData(stream, gap.size, &target.getSubtargetInfo());
    append({reinterpret_cast<const uint8_t *>(nops.data()), nops.size()});
  }
  append(rest);
}

void Assembler::appendLiterals() {
  numGaps = 0;
  for (const Literal &literal : literals) {
    method->alignment = std::max(method->alignment, literal.alignment);
    while (size % literal.alignment)
      append(0);
    bind(literal.label);
    if (!literal.isTable) {
      append(ArrayRef(literalBytes).slice(literal.begin, literal.size));
      continue;
    }
    FixupType type = {uint16_t(getAddressRelocation()), 0, false};
    for (Label to : ArrayRef(tableEntries).slice(literal.begin, literal.size)) {
      fixups.push_back({getMark(), to, 0, type});
      append({0, 0, 0, 0});
    }
  }
}

void Assembler::resolveFixups() {
  std::optional<uint32_t> self;
  for (const Fixup &fixup : fixups) {
    uint32_t offset = locate(fixup.mark);
    uint32_t symbol = get(fixup.label).symbol;
    int32_t addend = fixup.addend + fixup.type.bias;
    if (symbol == LabelInfo::kLocal) {
      addend += getOffset(fixup.label);
      if (fixup.type.isRelative) {
        if (!target.patch(fixup.type.type, &buffer[offset], addend - offset))
          llvm::reportFatalInternalError("a branch does not reach its label");
        continue;
      }
      if (!self)
        self = get(getLabel(symbols::Self())).symbol;
      symbol = *self;
    }
    method->relocations.push_back({offset, fixup.type.type, symbol, addend});
  }
}

void Assembler::finish() {
  relaxBranches();
  fillGaps();
  method->dataOffset = size;
  appendLiterals();
  resolveFixups();
  for (auto [rule, mark] : llvm::zip_equal(method->frameRules, frameRuleMarks))
    rule.offset = locate(mark);
  method->code.assign(buffer.begin(), buffer.begin() + size);
  if (keepListings)
    makeListing();
}

void Assembler::makeListing() {
  auto listing = std::make_shared<Listing>();
  for (const Line &line : lines) {
    Listing::Line &out = listing->lines.emplace_back();
    out.offset = locate(line.mark);
    out.comment = line.comment;
    lower(line.instruction, placeholder, out.instruction);
    const Operand *source = line.instruction.operands.begin();
    for (auto [index, operand] : llvm::enumerate(out.instruction)) {
      if (!operand.isExpr())
        continue;
      while (source->label == Label::None)
        ++source;
      Listing::Reference &reference = out.references.emplace_back();
      reference.operand = index;
      reference.addend = source->value;
      if (auto *wrapper = dyn_cast<llvm::MCSpecifierExpr>(operand.getExpr()))
        reference.specifier = wrapper->getSpecifier();
      if (get(source->label).symbol == LabelInfo::kLocal)
        reference.offset = getOffset(source->label);
      else
        reference.symbol = get(source->label).symbol;
      ++source;
    }
  }
  for (auto [index, gap] : llvm::enumerate(gaps)) {
    if (gap.branch.target != Label::None || !gap.size)
      continue;
    Listing::Line &out = listing->lines.emplace_back();
    out.offset = gap.bytesBefore + growth[index];
    out.alignment = gap.branch.condition;
  }
  llvm::sort(listing->lines, [](const auto &lhs, const auto &rhs) {
    return lhs.offset < rhs.offset;
  });
  method->listing = std::move(listing);
}
