//===- Profile.h - How a program is expected to run -------------*- C++ -*-===//

#ifndef DEXMLIR_PROFILE_PROFILE_H
#define DEXMLIR_PROFILE_PROFILE_H

#include "dexmlir/Classes/Class.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Error.h"

#include <map>

namespace dexmlir {

/// What happens at one instruction. Only the ratios of the numbers matter.
struct SiteProfile {
  /// Of a branch: how often it takes each successor.
  llvm::SmallMapVector<uint32_t, double, 2> edges;
  /// Of a call: how often the receiver has each class. Null is any other.
  llvm::SmallMapVector<const Class *, double, 2> receivers;
};

struct MethodProfile {
  /// How many times as often as an ordinary method it is called.
  double heat = 0;
  /// By dex pc.
  std::map<uint32_t, SiteProfile> sites;
};

/// It comes from a run of the program, or from a forecast. Nothing in it has to
/// be true: it only steers choices between codes that are all correct.
struct Profile {
  /// Of a method that is not listed.
  static constexpr double kUnseenHeat = 1.0 / 8;

  const MethodProfile *find(const Method *method) const {
    const auto *found = methods.find(method);
    return found == methods.end() ? nullptr : &found->second;
  }

  llvm::MapVector<const Method *, MethodProfile> methods;
  /// The recorded methods that have since changed or gone, and are left out.
  unsigned numStale = 0;
};

/// Changes with the method's instructions, but not with the indexes in them,
/// which any change to the rest of its dex file would shift.
uint32_t getProfileChecksum(const Method &method);

/// Adds up the files that runs of a counting program have written.
Expected<Profile> readProfiles(ArrayRef<std::string> paths, ClassTable &table);

} // namespace dexmlir

#endif // DEXMLIR_PROFILE_PROFILE_H
