//===- Profile.h - The file that a counting program writes ------*- C++ -*-===//

#ifndef DEXMLIR_ABI_PROFILE_H
#define DEXMLIR_ABI_PROFILE_H

namespace dexmlir::abi {

// docs/profiles.md describes the format.
inline constexpr const char *kProfileName = "default.dexprof";
inline constexpr const char *kProfileMagic = "dexmlir-profile";
inline constexpr unsigned kProfileVersion = 1;

} // namespace dexmlir::abi

#endif // DEXMLIR_ABI_PROFILE_H
