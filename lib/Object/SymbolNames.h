//===- SymbolNames.h - The names by which objects are linked ----*- C++ -*-===//

#ifndef DEXMLIR_LIB_OBJECT_SYMBOLNAMES_H
#define DEXMLIR_LIB_OBJECT_SYMBOLNAMES_H

#include "dexmlir/Classes/Class.h"
#include "dexmlir/Target/CompiledMethod.h"
#include "llvm/ADT/SmallString.h"

namespace dexmlir::object {

using SymbolName = llvm::SmallString<256>;

/// `java.lang.String.charAt(I)C`
SymbolName getCodeName(const Method &method);
/// `dexrt_new_array:[I`, with the class or method that it passes.
SymbolName getShimName(const target::symbols::Shim &shim);
/// `class:Ljava/lang/String;`
SymbolName getClassName(const Class &definition);
/// `methods:Ljava/lang/String;`, the class's array of abi::Method.
SymbolName getMethodTableName(const Class &definition);
/// `objects:Ljava/lang/Integer;`, what its initializer made at compile time.
SymbolName getObjectsName(const Class &definition);
/// `string:text`; or, if that is long or not plain, `string#start#hash`.
SymbolName getStringName(StringRef mutf8);
/// `dexrt_core_library_hash`, of the table's core library.
SymbolName getCoreLibraryName(const ClassTable &table);

} // namespace dexmlir::object

#endif // DEXMLIR_LIB_OBJECT_SYMBOLNAMES_H
