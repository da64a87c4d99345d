//===- StrictMath.h - Functions whose every bit is specified ----*- C++ -*-===//
//
// java.lang.StrictMath defines its results as those of fdlibm 5.3. So these
// functions use its approximations, and round after the same steps: regrouping
// an expression changes the results.
//
//===----------------------------------------------------------------------===//

#ifndef DEXRT_NATIVES_STRICTMATH_H
#define DEXRT_NATIVES_STRICTMATH_H

#include <bit>
#include <cstddef>
#include <cstdint>

namespace dexrt::strict {

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);
double log1p(double x);
double expm1(double x);
double sinh(double x);
double cosh(double x);
double tanh(double x);

/// The upper 32 bits of |x|, by which the ranges are told apart.
inline int32_t getMagnitude(double x) {
  return int32_t(std::bit_cast<uint64_t>(x) >> 32) & INT32_MAX;
}
inline constexpr int32_t kOneMagnitude = 0x3ff00000;

inline double fromUpperBits(int32_t bits) {
  return std::bit_cast<double>(uint64_t(uint32_t(bits)) << 32);
}
inline double clearLowerBits(double x) {
  return std::bit_cast<double>(std::bit_cast<uint64_t>(x) >> 32 << 32);
}

/// c[0] + x * (c[1] + x * (...))
template <size_t N> double evaluate(double x, const double (&c)[N]) {
  double sum = c[N - 1];
  for (size_t index = N - 1; index-- > 0;)
    sum = c[index] + x * sum;
  return sum;
}

} // namespace dexrt::strict

#endif // DEXRT_NATIVES_STRICTMATH_H
