//===- Version.h - What --version prints ------------------------*- C++ -*-===//

#ifndef DEXMLIR_SUPPORT_VERSION_H
#define DEXMLIR_SUPPORT_VERSION_H

namespace dexmlir {

/// Call it before the command line is parsed.
void registerVersionPrinter();

} // namespace dexmlir

#endif // DEXMLIR_SUPPORT_VERSION_H
