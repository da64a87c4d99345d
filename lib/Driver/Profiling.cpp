//===- Profiling.cpp - Decides what to expect of a program ----------------===//

#include "dexmlir/Classes/ClassTable.h"
#include "dexmlir/Classes/MainMethod.h"
#include "dexmlir/Driver/Messages.h"
#include "dexmlir/Driver/Program.h"
#include "dexmlir/Forecast/Forecast.h"
#include "dexmlir/Import/Importer.h"
#include "dexmlir/Support/Counter.h"

using namespace dexmlir;

static Counter numAdopted("profile", "core methods compiled anew");

/// From this heat on, a core method gains enough from the program's facts.
static constexpr double kAdoptedHeat = 2;

void Program::adoptCoreMethods(double leastHeat) {
  if (!options.wholeProgram || contents.isCore)
    return;
  for (const auto &[method, expected] : profile->methods)
    if (method->parent->origin == Origin::Core && expected.heat >= leastHeat &&
        !method->isClassInitializer())
      contents.adoptedMethods.push_back(method);
  numAdopted += contents.adoptedMethods.size();
}

Error Program::prepareProfile() {
  if (!options.profiles.empty()) {
    if (Error error = readProfiles(options.profiles, table).moveInto(profile))
      return error;
    if (profile->numStale > profile->methods.size())
      reportWarning(options.profiles.front() +
                    ": most of its methods have changed or gone");
    adoptCoreMethods(options.generatesProfile ? 0 : kAdoptedHeat);
    return Error::success();
  }

  bool wantsForecast =
      options.generatesProfile ||
      (options.pipeline.level == OptLevel::O2 && !options.debuggable);
  if (!options.wholeProgram || !wantsForecast)
    return Error::success();
  const JavaType *type = table.getType(contents.mainClass);
  const Class *cls = type ? type->resolve() : nullptr;
  const Method *main = cls ? findDeclaredMain(*cls) : nullptr;
  if (!main)
    return Error::success();
  Importer importer(context, verifier, {.deadReferenceSafe = true});
  profile = forecast(*main, importer);
  // Only the methods that are compiled here can count.
  adoptCoreMethods(options.generatesProfile ? 0 : kAdoptedHeat);
  return Error::success();
}
