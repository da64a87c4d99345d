//===- CodeInfoEncoder.h - Writes what abi::CodeInfo reads ------*- C++ -*-===//

#ifndef DEXMLIR_OBJECT_CODEINFOENCODER_H
#define DEXMLIR_OBJECT_CODEINFOENCODER_H

#include "dexmlir/Target/CompiledMethod.h"

namespace dexmlir::object {

/// Appends the method's CodeInfo to `bytes`, less the padding that follows.
/// `placeInlinee` hears of the four bytes that each Method's address belongs
/// in.
void encodeCodeInfo(
    const target::CompiledMethod &method, SmallVectorImpl<char> &bytes,
    function_ref<void(size_t offset, const Method *inlinee)> placeInlinee);

} // namespace dexmlir::object

#endif // DEXMLIR_OBJECT_CODEINFOENCODER_H
