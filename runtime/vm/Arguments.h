//===- Arguments.h - Where a call's arguments lie ---------------*- C++ -*-===//

#ifndef DEXRT_VM_ARGUMENTS_H
#define DEXRT_VM_ARGUMENTS_H

#include "Arch.h"
#include "vm/Object.h"

#include <cstring>

namespace dexrt {

/// The most that a method can take, with its receiver.
inline constexpr size_t kMaxArguments = 256;

/// Steps through the places that the C convention gives to arguments.
class ArgumentCursor {
public:
  ArgumentCursor(arch::Context &context, uint64_t *stack)
      : context(context), stack(stack) {}

  uint64_t &next(Kind kind) {
    if (isFloating(kind)) {
      if (floats < arch::kNumFloatArguments)
        return context.floats[floats++];
    } else if (integers < std::size(arch::kArgumentRegisters)) {
      return context.general[arch::kArgumentRegisters[integers++]];
    }
    return stack[stackWords++];
  }
  uint64_t &getResult(Kind kind) {
    return isFloating(kind) ? context.floats[0]
                            : context.general[arch::kResultRegister];
  }
  size_t getStackWords() const { return stackWords; }

private:
  static bool isFloating(Kind kind) {
    return kind == Kind::Float || kind == Kind::Double;
  }

  arch::Context &context;
  uint64_t *stack;
  unsigned integers = 0, floats = 0, stackWords = 0;
};

/// The kinds of a method's receiver, parameters and result.
class Signature {
public:
  /// Parses the descriptor only once for each method.
  explicit Signature(const Method *method);

  std::span<const Kind> getArguments() const {
    return {parsed->arguments, parsed->count};
  }
  Kind getResult() const { return parsed->result; }

private:
  struct Parsed {
    uint16_t count = 0;
    Kind result;
    /// Only `count` of them are kept.
    Kind arguments[kMaxArguments];
  };
  static const Parsed *parse(const Method *method);

  const Parsed *parsed;
};

/// Reads a register that holds a value of this kind, and junk above it.
inline Value readValue(uint64_t bits, Kind kind) {
  return abi::isWide(kind) ? bits : uint32_t(bits);
}

struct Transition;

/// Runs a native, abstract or proxy method with the arguments in `transition`.
void callBodilessMethod(Method *method, Transition &transition);

} // namespace dexrt

#endif // DEXRT_VM_ARGUMENTS_H
