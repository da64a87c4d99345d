//===- Forecast.h - A profile without a run ---------------------*- C++ -*-===//

#ifndef DEXMLIR_FORECAST_FORECAST_H
#define DEXMLIR_FORECAST_FORECAST_H

#include "dexmlir/Profile/Profile.h"

namespace dexmlir {

class Importer;

/// Follows objects through the whole program and the core library, from `main`,
/// to guess the receivers of each call and the heat of each method. It does not
/// see what reflection, natives or proxies do, and needs not: see Profile.
Profile forecast(const Method &main, Importer &importer);

} // namespace dexmlir

#endif // DEXMLIR_FORECAST_FORECAST_H
