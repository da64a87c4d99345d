//===- Assembler.h - From instructions and labels to bytes ------*- C++ -*-===//
//
// Encodes one method at a time with LLVM's MCCodeEmitter. MCAssembler would do
// the rest too, but it builds a whole object on one thread, and its symbols and
// fragments cost more than all of code generation.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_TARGET_ASSEMBLER_H
#define DEXMLIR_TARGET_ASSEMBLER_H

#include "dexmlir/Target/Operand.h"
#include "dexmlir/Target/Target.h"

namespace llvm {
class MCAsmBackend;
class MCCodeEmitter;
class MCContext;
class MCFixup;
class MCInst;
} // namespace llvm

namespace dexmlir::target {

/// What the target turns into one MCInst. The opcode is the target's own, and
/// at most two operands have labels.
struct Instruction {
  static constexpr unsigned kMaxOperands = 4;
  uint32_t opcode = 0;
  std::array<Operand, kMaxOperands> operands;
};

class Assembler {
public:
  Assembler(const Target &target, bool keepListings);
  virtual ~Assembler();

  /// Starts a method, and clears `method` to receive it.
  void begin(CompiledMethod &method);
  /// Chooses the branches' sizes, and fills in the code and all that refers to
  /// it.
  void finish();
  /// After finish().
  uint32_t getOffset(Label label) const { return locate(get(label).mark); }

  Label createLabel() {
    labels.emplace_back();
    return Label(labels.size() - 1);
  }
  void bind(Label label) {
    labels[unsigned(label)].mark = getMark();
    canRetract = false;
  }
  Label here() {
    Label label = createLabel();
    bind(label);
    return label;
  }
  /// Like here(), for a label that no code refers to: it changes no code.
  Label observe() {
    labels.push_back({getMark()});
    return Label(labels.size() - 1);
  }
  bool isHere(Label label) const { return get(label).mark == getMark(); }
  Label getLabel(const Symbol &symbol);
  /// What the label stands for, if that is a symbol of this type.
  template <typename SymbolType>
  const SymbolType *getSymbol(Label label) const {
    uint32_t symbol = get(label).symbol;
    return symbol == LabelInfo::kLocal
               ? nullptr
               : std::get_if<SymbolType>(&method->symbols[symbol]);
  }
  /// Constant data after the code.
  Label getLiteral(ArrayRef<uint8_t> bytes, unsigned alignment);
  /// The low `size` bytes of a number, likewise.
  Label getLiteral(uint64_t bits, unsigned size);
  /// A table of 32-bit addresses after the code.
  Label getTable(ArrayRef<Label> entries);

  /// Pads with no-ops, to a power of two.
  void align(unsigned alignment);
  /// For the next instruction in the listing. The text must last.
  void comment(StringRef text) { pendingComment = text; }

  /// Binds the labels around the next instruction that has an operand marked
  /// `mayFault`.
  void expectFault(Label start, Label end) { faultLabels = {start, end}; }

protected:
  /// A branch with a short and a long form.
  struct Branch {
    Label target;
    /// The target's description of the branch, for emitBranch().
    uint32_t condition;
    /// The short form reaches this far from its start, both ways.
    uint32_t reach;
    uint8_t shortSize, longSize;
  };
  /// How the address of a label gets into an instruction.
  struct FixupType {
    /// An ELF relocation.
    uint16_t type;
    /// Added to the address.
    int8_t bias;
    bool isRelative;
  };

  void emit(const Instruction &instruction);
  /// Takes back the last instruction, which has no fixup, for another of the
  /// same size. Fails if a label, branch or frame rule has come since.
  bool retract(unsigned instructionSize);
  void addBranch(const Branch &branch);
  void addFrameRule(FrameRule::Kind kind, int32_t value,
                    unsigned dwarfRegister = 0);

  /// Fills `result`, with `placeholder` for each label plus its value. The
  /// outcome must depend on neither, nor on anything but the instruction.
  virtual void lower(const Instruction &instruction,
                     const llvm::MCExpr *placeholder, llvm::MCInst &result) = 0;
  /// `fixup` is in an instruction of `size` bytes, and stands for `operand`.
  virtual FixupType getFixupType(const Instruction &instruction,
                                 const Operand &operand,
                                 const llvm::MCFixup &fixup, unsigned size) = 0;
  virtual void emitBranch(const Branch &branch, bool isLong) = 0;
  /// The ELF relocation of a 32-bit address in data.
  virtual unsigned getAddressRelocation() const = 0;

  llvm::MCContext &getContext() { return *context; }

private:
  /// A position in the code, before the sizes of the gaps are known.
  struct Mark {
    uint32_t bytes = 0, gaps = 0;
    bool operator==(const Mark &) const = default;
  };
  struct LabelInfo {
    static constexpr uint32_t kLocal = ~0U;
    Mark mark;
    uint32_t symbol = kLocal;
  };
  /// Room for a branch, or for padding if it has no target.
  struct Gap {
    Branch branch;
    uint32_t bytesBefore;
    uint32_t size;
  };
  struct Fixup {
    Mark mark;
    Label label;
    int32_t addend;
    FixupType type;
  };
  struct Literal {
    Label label;
    uint32_t begin, size, alignment;
    bool isTable;
  };
  struct Line {
    Mark mark;
    Instruction instruction;
    StringRef comment;
  };
  struct Encoding;

  const LabelInfo &get(Label label) const { return labels[unsigned(label)]; }
  Mark getMark() const { return {size, numGaps}; }
  uint32_t locate(Mark mark) const { return mark.bytes + growth[mark.gaps]; }
  uint8_t *reserve(size_t bytes);
  void append(ArrayRef<uint8_t> bytes);
  const Encoding &getEncoding(const Instruction &instruction);
  void encode(const Instruction &instruction, Encoding &encoding);
  void relaxBranches();
  void sumGaps();
  void fillGaps();
  void appendLiterals();
  void resolveFixups();
  void makeListing();

  const Target &target;
  const bool keepListings;
  std::unique_ptr<llvm::MCContext> context;
  std::unique_ptr<llvm::MCCodeEmitter> emitter;
  std::unique_ptr<llvm::MCAsmBackend> backend;
  const llvm::MCExpr *placeholder;
  std::unique_ptr<Encoding[]> encodings;

  CompiledMethod *method = nullptr;
  /// The first `size` bytes are in use.
  std::vector<uint8_t> buffer, spareBuffer;
  uint32_t size = 0;
  /// The gaps before the current position; zero once they are being filled.
  uint32_t numGaps = 0;
  bool canRetract = false;
  SmallVector<LabelInfo, 0> labels;
  SmallVector<Gap, 0> gaps;
  /// For each count of gaps, the total size of that many.
  SmallVector<uint32_t, 0> growth;
  SmallVector<Fixup, 0> fixups;
  SmallVector<Literal, 0> literals;
  SmallVector<uint8_t, 0> literalBytes;
  SmallVector<Label, 0> tableEntries;
  SmallVector<Mark, 0> frameRuleMarks;
  SmallVector<Line, 0> lines;
  StringRef pendingComment;
  std::pair<Label, Label> faultLabels;
};

} // namespace dexmlir::target

#endif // DEXMLIR_TARGET_ASSEMBLER_H
