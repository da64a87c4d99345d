//===- StrictTrigonometry.cpp - Sine, cosine and tangent ------------------===//

#include "natives/StrictMath.h"

#include <cmath>
#include <numbers>

using namespace dexrt::strict;

namespace {
/// The angle quadrant * pi/2 + head + tail, where |head| is at most about pi/4.
struct Reduced {
  int quadrant;
  double head, tail;
};
} // namespace

static constexpr int32_t kQuarterPiMagnitude = 0x3fe921fb;

/// Subtracts a multiple of pi/2, using more of its bits as more bits cancel.
static Reduced reduceMedium(double x) {
  constexpr struct {
    double head, tail;
  } halfPi[] = {{0x1.921fb544p0, 0x1.0b4611a626331p-34},
                {0x1.0b4611a6p-34, 0x1.3198a2e037073p-69},
                {0x1.3198a2ep-69, 0x1.b839a252049c1p-104}};
  constexpr int toleratedLoss[] = {16, 49};
  int32_t magnitude = getMagnitude(x);

  if (magnitude < 0x4002d97c) {
    double rest = x - halfPi[0].head, tail = halfPi[0].tail;
    if (magnitude == 0x3ff921fb)
      rest -= halfPi[1].head, tail = halfPi[1].tail;
    double head = rest - tail;
    return {1, head, (rest - head) - tail};
  }

  int quadrant = int(x * 0x1.45f306dc9c883p-1 + 0.5);
  double count = quadrant;
  double rest = x - count * halfPi[0].head, tail = count * halfPi[0].tail;
  bool mayCancel = quadrant >= 32 ||
                   magnitude == getMagnitude(count * (std::numbers::pi / 2));
  for (int step = 1; mayCancel && step < 3; ++step) {
    int loss = (magnitude >> 20) - (getMagnitude(rest - tail) >> 20);
    if (loss <= toleratedLoss[step - 1])
      break;
    double before = rest, part = count * halfPi[step].head;
    rest = before - part;
    tail = count * halfPi[step].tail - ((before - rest) - part);
  }
  double head = rest - tail;
  return {quadrant, head, (rest - head) - tail};
}

namespace {
/// The part of x * 2/pi that matters for a huge x, in digits of 24 bits.
class HugeProduct {
public:
  static constexpr int kDigitBits = 24, kNeededDigits = 5;

  /// Uses `terms` partial products.
  HugeProduct(double x, int terms) : size(kLeadingDigits + terms) {
    int exponent = std::ilogb(x) - (kDigitBits - 1);
    auto wide = (unsigned __int128)std::scalbn(x, 2 * kDigitBits - exponent);
    int skipped = exponent < 3 ? 0 : (exponent - 3) / kDigitBits;
    topWeight = exponent - kDigitBits * (skipped + 1 - kLeadingDigits);
    for (int term = 0; term < terms; ++term)
      for (int piece = 0; piece < 3 && piece <= skipped + term; ++piece)
        digits[kLeadingDigits + term] +=
            int64_t(wide >> (2 - piece) * kDigitBits & kMask) *
            kTwoOverPi[skipped + term - piece];
    carry();

    quadrant = 2 * getBit(1) + getBit(0);
    isNegative = getBit(-1);
    if (isNegative) {
      ++quadrant;
      for (int64_t &digit : digits)
        digit = -digit;
      carry();
    }
    for (int index = 0; index < size && getWeight(index) > -kDigitBits; ++index)
      digits[index] &=
          getWeight(index) < 0 ? (int64_t(1) << -getWeight(index)) - 1 : 0;
    while (first < size && !digits[first])
      ++first;
  }

  int getSignificantDigits() const { return size - first; }

  /// Multiplies the fraction by pi/2.
  Reduced toAngle() const {
    constexpr double halfPi[kNeededDigits] = {0x1.921fb4p0, 0x1.4442dp-24,
                                              0x1.846988p-48, 0x1.8cc516p-72,
                                              0x1.01b838p-96};
    double columns[kMaxDigits] = {};
    for (int column = first; column < size; ++column)
      for (int k = 0; k < kNeededDigits && column - k >= first; ++k)
        columns[column] += halfPi[k] * std::scalbn(double(digits[column - k]),
                                                   getWeight(column - k));
    double head = 0;
    for (int column = size - 1; column >= first; --column)
      head += columns[column];
    double tail = columns[first] - head;
    for (int column = first + 1; column < size; ++column)
      tail += columns[column];
    return {quadrant, isNegative ? -head : head, isNegative ? -tail : tail};
  }

private:
  static constexpr int kLeadingDigits = 1, kMaxDigits = 20;
  static constexpr int64_t kMask = (1 << kDigitBits) - 1;
  static constexpr int32_t kTwoOverPi[] = {
      0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c,
      0x439041, 0xfe5163, 0xabdebb, 0xc561b7, 0x246e3a, 0x424dd2, 0xe00649,
      0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5, 0x2ebb44,
      0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b,
      0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d,
      0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d, 0x7527ba, 0xc7ebe5,
      0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330,
      0x46fc7b, 0x6babf0, 0xcfbc20, 0x9af436, 0x1da9e3, 0x91615e, 0xe61b08,
      0x659985, 0x5f14a0, 0x68408d, 0xffd880, 0x4d7327, 0x310606, 0x1556ca,
      0x73a8c9, 0x60e27b, 0xc08c6b};

  int getWeight(int index) const { return topWeight - kDigitBits * index; }

  int getBit(int weight) const {
    int index = 0;
    while (getWeight(index) > weight)
      ++index;
    return digits[index] >> (weight - getWeight(index)) & 1;
  }

  void carry() {
    for (int index = size - 1; index > 0; --index) {
      digits[index - 1] += digits[index] >> kDigitBits;
      digits[index] &= kMask;
    }
  }

  int64_t digits[kMaxDigits] = {};
  int size, first = 0, topWeight, quadrant;
  bool isNegative;
};
} // namespace

static Reduced reduceHuge(double x) {
  for (int terms = HugeProduct::kNeededDigits;;) {
    HugeProduct product(x, terms);
    int missing = HugeProduct::kNeededDigits - product.getSignificantDigits();
    if (missing <= 0)
      return product.toAngle();
    terms += missing;
  }
}

static Reduced reduce(double x) {
  int32_t magnitude = getMagnitude(x);
  if (magnitude <= kQuarterPiMagnitude)
    return {0, x, 0};
  if (!std::isfinite(x))
    return {0, x * 0.0, 0};
  auto [quadrant, head, tail] = magnitude <= 0x413921fb
                                    ? reduceMedium(std::fabs(x))
                                    : reduceHuge(std::fabs(x));
  return x < 0 ? Reduced{-quadrant, -head, -tail}
               : Reduced{quadrant, head, tail};
}

static double sinNearZero(double x, double tail, bool hasTail) {
  if (getMagnitude(x) < 0x3e400000)
    return x;
  constexpr double third = -1.66666666666666324348e-01;
  double square = x * x, cube = square * x;
  double rest =
      evaluate(square, {8.33333333332248946124e-03, -1.98412698298579493134e-04,
                        2.75573137070700676789e-06, -2.50507602534068634195e-08,
                        1.58969099521155010221e-10});
  if (!hasTail)
    return x + cube * (third + square * rest);
  return x - ((square * (0.5 * tail - cube * rest) - tail) - cube * third);
}

static double cosNearZero(double x, double tail) {
  int32_t magnitude = getMagnitude(x);
  if (magnitude < 0x3e400000)
    return 1;
  double square = x * x;
  double rest =
      square *
      evaluate(square,
               {4.16666666666666019037e-02, -1.38888888888741095749e-03,
                2.48015872894767294178e-05, -2.75573143513906633035e-07,
                2.08757232129817482790e-09, -1.13596475577881948265e-11});
  // Taken from both terms of 1 - x*x/2, so that the difference is exact.
  double shift = magnitude < 0x3fd33333   ? 0
                 : magnitude > 0x3fe90000 ? 0.28125
                                          : fromUpperBits(magnitude - 0x200000);
  return (1 - shift) - ((0.5 * square - shift) - (square * rest - x * tail));
}

/// -1 / (head + tail), with less error than the division alone.
static double getNegativeInverse(double head, double tail) {
  double sum = head + tail, shortSum = clearLowerBits(sum);
  double inverse = -1 / sum, shortInverse = clearLowerBits(inverse);
  return shortInverse + inverse * ((1 + shortInverse * shortSum) +
                                   shortInverse * (tail - (shortSum - head)));
}

/// The tangent or, if `inverted`, that of the angle plus pi/2.
static double tanNearZero(double x, double tail, bool inverted) {
  int32_t magnitude = getMagnitude(x);
  if (magnitude < 0x3e300000)
    return inverted ? getNegativeInverse(x, tail) : x;

  double sign = std::copysign(1.0, x);
  bool isMirrored = magnitude >= 0x3fe59428;
  if (isMirrored) {
    x = (std::numbers::pi / 4 - sign * x) +
        (3.06161699786838301793e-17 - sign * tail);
    tail = 0;
  }
  double square = x * x, fourth = square * square, cube = square * x;
  double even = evaluate(
      fourth, {1.33333333333201242699e-01, 2.18694882948595424599e-02,
               3.59207910759131235356e-03, 5.88041240820264096874e-04,
               7.81794442939557092300e-05, -1.85586374855275456654e-05});
  double odd =
      square *
      evaluate(fourth,
               {5.39682539762260521377e-02, 8.86323982359930005737e-03,
                1.45620945432529025516e-03, 2.46463134818469906812e-04,
                7.14072491382608190305e-05, 2.59073051863633712884e-05});
  double rest = tail + square * (cube * (even + odd) + tail);
  rest += 3.33333333333334091986e-01 * cube;
  double sum = x + rest;
  if (isMirrored) {
    double unit = inverted ? -1 : 1;
    return sign * (unit - 2 * (x - (sum * sum / (sum + unit) - rest)));
  }
  return inverted ? getNegativeInverse(x, rest) : sum;
}

/// The sine of x + turns * pi/2.
static double sinTurned(double x, int turns) {
  auto [quadrant, head, tail] = reduce(x);
  quadrant += turns;
  double result =
      quadrant & 1
          ? cosNearZero(head, tail)
          : sinNearZero(head, tail, getMagnitude(x) > kQuarterPiMagnitude);
  return quadrant & 2 ? -result : result;
}

double dexrt::strict::sin(double x) { return sinTurned(x, 0); }
double dexrt::strict::cos(double x) { return sinTurned(x, 1); }

double dexrt::strict::tan(double x) {
  auto [quadrant, head, tail] = reduce(x);
  return tanNearZero(head, tail, quadrant & 1);
}
