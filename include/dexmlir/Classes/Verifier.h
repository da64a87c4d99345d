//===- Verifier.h - The bytecode verifier -----------------------*- C++ -*-===//

#ifndef DEXMLIR_CLASSES_VERIFIER_H
#define DEXMLIR_CLASSES_VERIFIER_H

#include "dexmlir/Classes/Class.h"

#include <memory>

namespace dexmlir {

/// What the verifier found at one code unit.
struct InstructionFacts {
  /// An instruction starts here, and not a payload.
  bool isInstruction : 1 = false;
  /// A branch, a switch or the try table names it.
  bool isTarget : 1 = false;
  /// The object that it works on is `this`, new, a literal or a caught one.
  bool isNonNull : 1 = false;
  /// The receiver is an instance of the class that declares the member, and
  /// perhaps not of the class that the instruction names.
  bool isLooseReceiver : 1 = false;
  /// What the opcode leaves open: the kind of an array's elements, of a moved
  /// value, or of the operands of a test for equality. Void if the array is
  /// always null, or the moved value can never be used.
  Kind kind : 4 = Kind::Void;
};

/// An operand that is used as an unlinked class, though its own is linked. An
/// unlinked class passes for any other, so this must be checked when it runs.
struct ImpliedCast {
  uint32_t pc;
  uint32_t reg;
  const JavaType *type;
};

struct VerifiedMethod {
  /// By dex pc. Meaningful only if there is no error.
  ArrayRef<InstructionFacts> facts;
  /// Sorted by pc.
  ArrayRef<ImpliedCast> casts;
  /// The message of the VerifyError, in MUTF-8; empty if the method is valid.
  StringRef error;
};

/// Verifies each method at most once, when it is first asked about.
/// Thread-safe.
class Verifier {
public:
  Verifier();
  ~Verifier();

  /// The method has code in a dex file.
  VerifiedMethod verify(const Method *method);

  /// The message of the VerifyError that initializing the class throws, since
  /// one of its methods or of its supertypes' is invalid; or else empty. The
  /// core library is trusted.
  StringRef getError(const Class *cls) {
    return cls->verification.load(std::memory_order_relaxed) ? StringRef()
                                                             : findError(cls);
  }

private:
  StringRef findError(const Class *cls);

  class Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_VERIFIER_H
