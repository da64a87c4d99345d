//===- Linking.h - What objects tell those who link them --------*- C++ -*-===//

#ifndef DEXMLIR_ABI_LINKING_H
#define DEXMLIR_ABI_LINKING_H

/// The name that a macro of the ABI stands for, as a string.
#define DEXMLIR_SPELL(macro) DEXMLIR_SPELL_TOKEN(macro)
#define DEXMLIR_SPELL_TOKEN(token) #token

namespace dexmlir::abi {

/// A resource of this name, followed by that of a library, tells
/// System.loadLibrary that the library is part of the program.
inline constexpr const char *kLinkedLibraryPrefix = "META-INF/dexmlir/linked/";

/// An object has this empty section if its classes have native methods of their
/// own, which only a dynamically linked program can find.
inline constexpr const char *kJniSection = ".dexmlir.jni";

} // namespace dexmlir::abi

#endif // DEXMLIR_ABI_LINKING_H
