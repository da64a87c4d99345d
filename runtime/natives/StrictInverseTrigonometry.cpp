//===- StrictInverseTrigonometry.cpp - Arc functions ----------------------===//

#include "natives/StrictMath.h"

#include <cmath>
#include <numbers>

using namespace dexrt::strict;

static constexpr double kPi = std::numbers::pi;
/// What kPi lacks.
static constexpr double kPiTail = 1.2246467991473531772e-16;
static constexpr double kHalfPi = kPi / 2, kHalfPiTail = kPiTail / 2;

/// asin(x) / x - 1, from the square of x.
static double getArcExcess(double square) {
  return square *
         evaluate(square,
                  {1.66666666666666657415e-01, -3.25565818622400915405e-01,
                   2.01212532134862925881e-01, -4.00555345006794114027e-02,
                   7.91534994289814532176e-04, 3.47933107596021167570e-05}) /
         evaluate(square,
                  {1.0, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
                   -6.88283971605453293030e-01, 7.70381505559019352791e-02});
}

double dexrt::strict::asin(double x) {
  int32_t magnitude = getMagnitude(x);
  if (magnitude >= kOneMagnitude)
    return std::fabs(x) == 1 ? x * kHalfPi : NAN;
  if (magnitude < 0x3e400000)
    return x;
  if (magnitude < 0x3fe00000)
    return x + x * getArcExcess(x * x);

  double square = (1 - std::fabs(x)) * 0.5;
  double root = std::sqrt(square), excess = getArcExcess(square);
  if (magnitude >= 0x3fef3333)
    return std::copysign(kHalfPi - (2 * (root + root * excess) - kHalfPiTail),
                         x);
  double head = clearLowerBits(root);
  double tail = (square - head * head) / (root + head);
  double small = 2 * root * excess - (kHalfPiTail - 2 * tail);
  return std::copysign(kPi / 4 - (small - (kPi / 4 - 2 * head)), x);
}

double dexrt::strict::acos(double x) {
  int32_t magnitude = getMagnitude(x);
  if (magnitude >= kOneMagnitude)
    return x == 1 ? 0 : x == -1 ? kPi : NAN;
  if (magnitude <= 0x3c600000)
    return kHalfPi;
  if (magnitude < 0x3fe00000)
    return kHalfPi - (x - (kHalfPiTail - x * getArcExcess(x * x)));

  double square = (1 - std::fabs(x)) * 0.5;
  double root = std::sqrt(square), excess = getArcExcess(square) * root;
  if (x < 0)
    return kPi - 2 * (root + (excess - kHalfPiTail));
  double head = clearLowerBits(root);
  return 2 * (head + (excess + (square - head * head) / (root + head)));
}

/// x - atan(x), for a small x.
static double getArcShortfall(double x) {
  double square = x * x, fourth = square * square;
  double positive =
      square *
      evaluate(fourth,
               {3.33333333333329318027e-01, 1.42857142725034663711e-01,
                9.09088713343650656196e-02, 6.66107313738753120669e-02,
                4.97687799461593236017e-02, 1.62858201153657823623e-02});
  double negative = fourth * evaluate(fourth, {-1.99999999998764832476e-01,
                                               -1.11111104054623557880e-01,
                                               -7.69187620504482999495e-02,
                                               -5.83357013379057348645e-02,
                                               -3.65315727442169155270e-02});
  return x * (positive + negative);
}

double dexrt::strict::atan(double x) {
  int32_t magnitude = getMagnitude(x);
  if (magnitude >= 0x44100000)
    return std::isnan(x) ? x : std::copysign(kHalfPi, x);
  if (magnitude < 0x3e200000)
    return x;
  if (magnitude < 0x3fdc0000)
    return x - getArcShortfall(x);

  // Adds the small angle with this tangent to that of 1/2, 1, 3/2 or infinity.
  auto add = [x](double head, double tail, double tangent) {
    return std::copysign(head - ((getArcShortfall(tangent) - tail) - tangent),
                         x);
  };
  double size = std::fabs(x);
  if (magnitude < 0x3fe60000)
    return add(4.63647609000806093515e-01, 2.26987774529616870924e-17,
               (2 * size - 1) / (2 + size));
  if (magnitude < 0x3ff30000)
    return add(kPi / 4, kPiTail / 4, (size - 1) / (size + 1));
  if (magnitude < 0x40038000)
    return add(9.82793723247329054082e-01, 1.39033110312309984516e-17,
               (size - 1.5) / (1 + 1.5 * size));
  return add(kHalfPi, kHalfPiTail, -1 / size);
}

double dexrt::strict::atan2(double y, double x) {
  if (x == 1)
    return atan(y);
  // Here the result is a multiple of pi/4, on which all libraries agree.
  if (x == 0 || y == 0 || !std::isfinite(x) || !std::isfinite(y))
    return std::atan2(y, x);

  int steepness = (getMagnitude(y) - getMagnitude(x)) >> 20;
  double angle = steepness > 60             ? kHalfPi
                 : x < 0 && steepness < -60 ? 0
                                            : atan(std::fabs(y / x));
  return std::copysign(x < 0 ? kPi - (angle - kPiTail) : angle, y);
}
