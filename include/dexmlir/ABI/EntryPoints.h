//===- EntryPoints.h - The runtime's entry points, by name ------*- C++ -*-===//

#ifndef DEXMLIR_ABI_ENTRYPOINTS_H
#define DEXMLIR_ABI_ENTRYPOINTS_H

#include <cstdint>

namespace dexmlir::abi {

enum class EntryPoint : uint8_t {
#define DEXMLIR_ENTRY_POINT(Name, symbol) Name,
#include "dexmlir/ABI/EntryPoints.def"
};

constexpr const char *getSymbol(EntryPoint entry) {
  constexpr const char *symbols[] = {
#define DEXMLIR_ENTRY_POINT(Name, symbol) #symbol,
#include "dexmlir/ABI/EntryPoints.def"
  };
  return symbols[unsigned(entry)];
}

/// The card table: one byte for each card of the low 4 GiB.
inline constexpr const char *kCardTableSymbol = "dexrt_cards";

/// That of `dexrt_cards`. ARM64 then forms its address in one instruction.
inline constexpr unsigned kCardTableAlignment = 4096;

/// Class::dispatchCache is `table << 32 | mask`, both in bytes, with the table
/// counted from this symbol. The entry at `selector & mask` is, most of the
/// time, `code << 32 | selector`.
inline constexpr const char *kDispatchTablesSymbol = "dexrt_metadata";

} // namespace dexmlir::abi

#endif // DEXMLIR_ABI_ENTRYPOINTS_H
