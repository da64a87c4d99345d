//===- Math.cpp - Math, StrictMath and the bits of numbers ----------------===//
//
// HotSpot computes sin, cos, tan, exp, log and pow almost exactly, as the C
// library does, and leaves the rest of Math to StrictMath. Compiled calls and
// the natives share these functions, so optimizing changes no result.
//
//===----------------------------------------------------------------------===//

#include "natives/StrictMath.h"
#include "vm/Natives.h"

#include <cmath>

using namespace dexrt;

/// The C library misses Java's bound of one ulp on some huge angles.
static bool isHuge(double angle) { return std::fabs(angle) > 1e8; }

extern "C" {
double dexrt_sin(double x) { return isHuge(x) ? strict::sin(x) : std::sin(x); }
double dexrt_cos(double x) { return isHuge(x) ? strict::cos(x) : std::cos(x); }
double dexrt_tan(double x) { return isHuge(x) ? strict::tan(x) : std::tan(x); }
double dexrt_exp(double x) { return std::exp(x); }
double dexrt_log(double x) { return std::log(x); }

double dexrt_log10(double x) {
  // The C library's log10 is too often one bit off.
  return double(std::log10(static_cast<long double>(x)));
}

double dexrt_pow(double x, double y) {
  if (y == 2)
    return x * x;
  // C makes this 1.
  if (std::fabs(x) == 1 && !std::isfinite(y))
    return NAN;
  return std::pow(x, y);
}

double dexrt_asin(double x) { return strict::asin(x); }
double dexrt_acos(double x) { return strict::acos(x); }
double dexrt_atan(double x) { return strict::atan(x); }
double dexrt_atan2(double y, double x) { return strict::atan2(y, x); }
double dexrt_sinh(double x) { return strict::sinh(x); }
double dexrt_cosh(double x) { return strict::cosh(x); }
double dexrt_tanh(double x) { return strict::tanh(x); }
double dexrt_expm1(double x) { return strict::expm1(x); }
double dexrt_log1p(double x) { return strict::log1p(x); }
}

template <typename To, typename From> static To reinterpret(From value) {
  return std::bit_cast<To>(value);
}

static constexpr char kMath[] = "Ljava/lang/Math;";
static constexpr char kFloat[] = "Ljava/lang/Float;";
static constexpr char kDouble[] = "Ljava/lang/Double;";

// clang-format off
DEXRT_NATIVES(Math,
  native<dexrt_sin>(kMath, "sin"),
  native<dexrt_cos>(kMath, "cos"),
  native<dexrt_tan>(kMath, "tan"),
  native<dexrt_exp>(kMath, "exp"),
  native<dexrt_log>(kMath, "log"),
  native<dexrt_log10>(kMath, "log10"),
  native<dexrt_pow>(kMath, "pow"),
  native<reinterpret<int32_t, float>>(kFloat, "floatToRawIntBits"),
  native<reinterpret<float, int32_t>>(kFloat, "intBitsToFloat"),
  native<reinterpret<int64_t, double>>(kDouble, "doubleToRawLongBits"),
  native<reinterpret<double, int64_t>>(kDouble, "longBitsToDouble"))
// clang-format on
