//===- Access.h - Access checks and invoke-super ----------------*- C++ -*-===//
//
// The rules of the JVM specification, less nestmates, which dex does not have.
// Where the answer depends on a class that is absent, access is granted.
//
//===----------------------------------------------------------------------===//

#ifndef DEXMLIR_CLASSES_ACCESS_H
#define DEXMLIR_CLASSES_ACCESS_H

#include "dexmlir/Classes/Class.h"

namespace dexmlir {

/// The core library's packages are distinct from the program's of the same
/// name, as they are under different class loaders.
bool isSamePackage(const Class *first, const Class *second);

/// Whether code in `from` may name the class or member.
bool canAccess(const Class *from, const Class *target);
bool canAccess(const Class *from, const Field *field);
bool canAccess(const Class *from, const Method *method);

/// Whether code in `from` may use an instance member only on instances of
/// `from`: it is protected, and declared in another package.
bool needsOwnReceiver(const Class *from, const Field *field);
bool needsOwnReceiver(const Class *from, const Method *method);

/// The method that a call reaches, or else the error that it throws. With
/// neither, a class is not linked and the answer is known only at run time.
struct Selection {
  const Method *method = nullptr;
  abi::LinkageError error = abi::LinkageError::None;
};

/// What an `invoke-super` of `callee` reaches from code in `from`.
Selection selectSuperMethod(const Class *from, const MethodRef *callee);

} // namespace dexmlir

#endif // DEXMLIR_CLASSES_ACCESS_H
