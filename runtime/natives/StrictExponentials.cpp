//===- StrictExponentials.cpp - Logarithms and hyperbolic functions -------===//

#include "natives/StrictMath.h"

#include <cmath>
#include <numbers>

using namespace dexrt::strict;

/// ln 2, split so that a multiple of the head is exact.
static constexpr double kLn2Head = 0x1.62e42feep-1;
static constexpr double kLn2Tail = 0x1.a39ef35793c76p-33;

/// The series of (log(1 + s) - log(1 - s)) / s - 2, in powers of s * s.
static constexpr double kLogSeries[] = {
    6.666666666666735130e-01, 3.999999999940941908e-01,
    2.857142874366239149e-01, 2.222219843214978396e-01,
    1.818357216161805012e-01, 1.531383769920937332e-01,
    1.479819860511658591e-01};

namespace {
/// A positive finite number as significand * 2^exponent.
struct Split {
  explicit Split(double x)
      : exponent(std::ilogb(x)), significand(std::scalbn(x, -exponent)),
        upperFraction(getMagnitude(significand) & 0xfffff) {}

  void halveSignificand() { ++exponent, significand /= 2; }

  int exponent;
  double significand;
  int32_t upperFraction;
};
} // namespace

static bool isPositiveFinite(double x) { return x > 0 && std::isfinite(x); }

double dexrt::strict::log1p(double x) {
  if (!isPositiveFinite(x + 1))
    return std::log(x + 1);
  int32_t magnitude = getMagnitude(x);
  if (magnitude < 0x3e200000)
    return magnitude < 0x3c900000 ? x : x - x * x * 0.5;

  // 1 + x = (1 + f) * 2^k, but for a relative rounding error.
  double f = x, k = 0, error = 0;
  bool isTiny = false;
  if (magnitude >= (x > 0 ? 0x3fda827a : 0x3fd2bec4)) {
    bool isHuge = magnitude >= 0x43400000;
    double sum = isHuge ? x : 1 + x;
    Split split(sum);
    if (!isHuge)
      error = (split.exponent > 0 ? 1 - (sum - x) : x - (sum - 1)) / sum;
    if (split.upperFraction >= 0x6a09e)
      split.halveSignificand();
    isTiny = split.upperFraction == 0 || split.upperFraction > 0xffffc;
    f = split.significand - 1, k = split.exponent;
  }

  double halfSquare = 0.5 * f * f;
  double tail = k == 0 ? 0 : k * kLn2Tail + error;
  if (isTiny)
    return k * kLn2Head -
           ((halfSquare * (1 - 0.66666666666666666 * f) - tail) - f);
  double s = f / (2 + f), square = s * s;
  double series = square * evaluate(square, kLogSeries);
  return k * kLn2Head - ((halfSquare - (s * (halfSquare + series) + tail)) - f);
}

namespace {
/// An exponent as k * ln 2 + head - tail.
struct ReducedExponent {
  explicit ReducedExponent(double x) {
    int32_t magnitude = getMagnitude(x);
    if (magnitude >= 0x3ff0a2b2)
      k = int(std::numbers::log2e * x + std::copysign(0.5, x));
    else if (magnitude > 0x3fd62e42)
      k = x < 0 ? -1 : 1;
    head = x - k * kLn2Head;
    tail = k * kLn2Tail;
  }

  int k = 0;
  double head, tail;
};
} // namespace

/// e^x for the hyperbolic functions, whose x is from 1/3 to 710.
static double expOfLarge(double x) {
  auto [k, head, tail] = ReducedExponent(x);
  double r = head - tail, square = r * r;
  double c = r - square * evaluate(square, {1.66666666666666019037e-01,
                                            -2.77777777770155933842e-03,
                                            6.61375632143793436117e-05,
                                            -1.65339022054652515390e-06,
                                            4.13813679705723846039e-08});
  return std::scalbn(1 - ((tail - r * c / (2 - c)) - head), k);
}

double dexrt::strict::expm1(double x) {
  int32_t magnitude = getMagnitude(x);
  if (std::isnan(x) || magnitude < 0x3c900000)
    return x;
  if (x > 7.09782712893383973096e+02)
    return INFINITY;
  if (x < 0 && magnitude >= 0x4043687a)
    return -1;

  auto [k, head, tail] = ReducedExponent(x);
  double r = head - tail, error = (head - r) - tail;
  double half = 0.5 * r, halfSquare = r * half;
  double series = evaluate(
      halfSquare, {1.0, -3.33333333333331316428e-02, 1.58730158725481460165e-03,
                   -7.93650757867487942473e-05, 4.00821782732936239552e-06,
                   -2.01099218183624371326e-07});
  double t = 3 - series * half;
  double e = halfSquare * ((series - t) / (6 - r * t));
  if (k == 0)
    return r - (r * e - halfSquare);

  e = (r * (e - error) - error) - halfSquare;
  if (k == -1)
    return 0.5 * (r - e) - 0.5;
  if (k == 1)
    return r < -0.25 ? -2 * (e - (r + 0.5)) : 1 + 2 * (r - e);
  if (k < 0 || k > 56)
    return std::scalbn(1 - (e - r), k) - 1;
  double one = std::scalbn(1.0, -k);
  return std::scalbn(k < 20 ? (1 - one) - (e - r) : (r - (e + one)) + 1, k);
}

/// From here on, e^-x is lost beside e^x.
static constexpr int32_t kSaturatedMagnitude = 0x40360000;

/// e^|x| / 2, which is finite for longer than e^|x|.
static double getHalfExp(double x) {
  double size = std::fabs(x);
  if (getMagnitude(x) < 0x40862e42)
    return 0.5 * expOfLarge(size);
  if (!(size <= 0x1.633ce8fb9f87dp9))
    return size * INFINITY;
  double root = expOfLarge(0.5 * size);
  return 0.5 * root * root;
}

double dexrt::strict::sinh(double x) {
  int32_t magnitude = getMagnitude(x);
  if (magnitude >= kSaturatedMagnitude)
    return std::copysign(getHalfExp(x), x);
  if (magnitude < 0x3e300000)
    return x;
  double t = expm1(std::fabs(x));
  return std::copysign(0.5, x) * (magnitude < kOneMagnitude
                                      ? 2 * t - t * t / (t + 1)
                                      : t + t / (t + 1));
}

double dexrt::strict::cosh(double x) {
  int32_t magnitude = getMagnitude(x);
  if (magnitude >= kSaturatedMagnitude)
    return getHalfExp(x);
  if (magnitude >= 0x3fd62e43) {
    double t = expOfLarge(std::fabs(x));
    return 0.5 * t + 0.5 / t;
  }
  double t = expm1(std::fabs(x)), sum = 1 + t;
  return magnitude < 0x3c800000 ? sum : 1 + t * t / (sum + sum);
}

double dexrt::strict::tanh(double x) {
  int32_t magnitude = getMagnitude(x);
  if (std::isnan(x) || magnitude < 0x3c800000)
    return x;
  if (magnitude >= kSaturatedMagnitude)
    return std::copysign(1.0, x);
  if (magnitude >= kOneMagnitude)
    return std::copysign(1 - 2 / (expm1(2 * std::fabs(x)) + 2), x);
  double t = expm1(-2 * std::fabs(x));
  return std::copysign(-t / (t + 2), x);
}
