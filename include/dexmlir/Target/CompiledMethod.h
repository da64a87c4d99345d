//===- CompiledMethod.h - Machine code and what describes it ----*- C++ -*-===//
//
// The code generator's output. It points only into the class table, so it
// outlives the IR. All offsets count from the method's first byte.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_TARGET_COMPILEDMETHOD_H
#define DEXMLIR_TARGET_COMPILEDMETHOD_H

#include "dexmlir/ABI/EntryPoints.h"
#include "dexmlir/Classes/Class.h"

#include <memory>
#include <variant>
#include <vector>

namespace dexmlir::target {

struct Listing;
struct SourceMap;

/// What code can refer to.
namespace symbols {
/// The code of the method that holds the reference.
struct Self {};
/// The code, or the thunk, of a method.
struct Code {
  const Method *method;
};
/// The abi::Method.
struct MethodData {
  const Method *method;
};
/// The abi::Class, which is linked.
struct ClassData {
  const Class *definition;
};
/// The java.lang.String.
struct String {
  StringRef mutf8;
};
/// An abi::Slot. Exactly one of `type`, `field` and `method` is set.
struct Slot {
  abi::SlotKind kind;
  const JavaType *referrer;
  const JavaType *type;
  const FieldRef *field;
  const MethodRef *method;
};
/// The first abi::Counter of an event.
struct Counter {
  const Method *method;
  uint32_t checksum, pc, edge;
  bool isCall;
};
/// Code that supplies a constant argument and jumps to an entry point. An
/// object has each once, so that the many calls of it are short.
struct Shim {
  abi::EntryPoint entry;
  /// Whether the constant is the second argument of a slow path.
  bool isSecond = false;
  /// The constant is one of these.
  const Class *definition = nullptr;
  const Method *method = nullptr;
};
struct CardTable {};
struct DispatchTables {};
} // namespace symbols

using Symbol = std::variant<symbols::Self, symbols::Code, symbols::MethodData,
                            symbols::ClassData, symbols::String, symbols::Slot,
                            symbols::Counter, symbols::Shim, symbols::CardTable,
                            symbols::DispatchTables, abi::EntryPoint>;

/// As in ELF's RELA. The bits that it fills are zero in the code.
struct Relocation {
  uint32_t offset;
  /// Such as R_X86_64_PLT32.
  uint32_t type;
  /// An index into CompiledMethod::symbols.
  uint32_t symbol;
  int32_t addend;
};

/// A call-frame directive, in effect from `offset` on.
struct FrameRule {
  enum Kind : uint8_t {
    /// `.cfi_def_cfa_offset value`
    CfaOffset,
    /// `.cfi_offset dwarfRegister, value`
    Saved,
  };
  uint32_t offset;
  Kind kind;
  uint8_t dwarfRegister;
  int32_t value;
};

/// A row of abi::CodeInfo, whose columns say what these mean.
struct Safepoint {
  uint32_t pc;
  uint32_t handler;
  uint32_t registers;
  uint32_t position;
  /// A range of CompiledMethod::rootSlots.
  uint32_t firstRootSlot;
  uint32_t numRootSlots;
  /// The offset after its instruction.
  uint32_t end;
};

struct Position {
  uint32_t line;
  /// Null in the outermost position.
  const Method *inlinee;
  /// One more than the index of the caller's position, or zero.
  uint32_t caller;
  bool operator==(const Position &) const = default;
};

struct CompiledMethod {
  /// Keeps the storage, for the next method.
  void clear();

  /// The set bits of a safepoint's stack mask, in no order. Those past the
  /// frame are the method's stack arguments.
  ArrayRef<uint32_t> getRootSlots(const Safepoint &safepoint) const {
    return ArrayRef(rootSlots).slice(safepoint.firstRootSlot,
                                     safepoint.numRootSlots);
  }

  /// Instructions, then any constants and jump tables.
  std::vector<uint8_t> code;
  /// Where the instructions end.
  uint32_t dataOffset = 0;
  uint32_t alignment = 1;
  /// It may hold a symbol more than once.
  std::vector<Symbol> symbols;
  /// Ascending.
  std::vector<Relocation> relocations;

  /// In bytes, with the return address.
  uint32_t frameSize = 0;
  uint64_t savedRegisters = 0;
  /// Ascending. They amend the target's initial frame state.
  std::vector<FrameRule> frameRules;

  /// Ascending.
  std::vector<Safepoint> safepoints;
  std::vector<uint32_t> rootSlots;
  /// Callers come first.
  std::vector<Position> positions;

  /// For Target::emitListing. Null unless it was asked for.
  std::shared_ptr<Listing> listing;
  /// Likewise, and null for a thunk.
  std::shared_ptr<SourceMap> sourceMap;
};

} // namespace dexmlir::target

#endif // DEXMLIR_TARGET_COMPILEDMETHOD_H
