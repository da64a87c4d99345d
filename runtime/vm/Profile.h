//===- Profile.h - The counters of --profile-generate -----------*- C++ -*-===//

#ifndef DEXRT_VM_PROFILE_H
#define DEXRT_VM_PROFILE_H

namespace dexrt {

/// Writes the profile, if the program has counted anything.
void writeProfile();

} // namespace dexrt

#endif // DEXRT_VM_PROFILE_H
