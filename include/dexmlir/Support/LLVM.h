//===- LLVM.h - LLVM's everyday types, unqualified --------------*- C++ -*-===//

#ifndef DEXMLIR_SUPPORT_LLVM_H
#define DEXMLIR_SUPPORT_LLVM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace dexmlir {
using llvm::ArrayRef;
using llvm::cast;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::Error;
using llvm::Expected;
using llvm::function_ref;
using llvm::isa;
using llvm::isa_and_nonnull;
using llvm::MutableArrayRef;
using llvm::raw_ostream;
using llvm::SmallVector;
using llvm::SmallVectorImpl;
using llvm::StringRef;
using llvm::Twine;
} // namespace dexmlir

#endif // DEXMLIR_SUPPORT_LLVM_H
