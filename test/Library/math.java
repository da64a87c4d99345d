// StrictMath has HotSpot's every bit, and Math its special values.
// REQUIRES: core
// RUN: %agree --levels=02 %s

import java.math.*;
import java.util.*;
import java.util.function.*;

class Main {
  static final double[] SPECIAL = {0, -0.0, 1, -1, Double.NaN, Double.POSITIVE_INFINITY,
      Double.NEGATIVE_INFINITY};

  /** Where the algorithms change, and the angle that is closest to a multiple of pi/2. */
  static final double[] BOUNDARIES = {0, 0.5, 1, 22, 709.782712893384, 710.4758600739439,
      Math.PI / 4, Math.sqrt(2), Math.sqrt(2) - 1, Math.sqrt(0.5) - 1, 0x1p53, Double.MAX_VALUE,
      0x1.6ac5b262ca1ffp849};

  static double pick(SplittableRandom random) {
    return switch (random.nextInt(7)) {
      case 0 -> Double.longBitsToDouble(random.nextLong());
      case 1 -> random.nextDouble(-2, 2);
      case 2 -> random.nextDouble(-720, 720);
      case 3 -> Math.scalb(random.nextDouble(-1, 1), random.nextInt(-60, 60));
      case 4 -> Math.PI / 2 * random.nextLong(1L << random.nextInt(1, 40));
      case 5 -> SPECIAL[random.nextInt(SPECIAL.length)];
      default -> Double.longBitsToDouble((random.nextLong() >> random.nextInt(25, 64))
          + Double.doubleToLongBits(BOUNDARIES[random.nextInt(BOUNDARIES.length)]));
    };
  }

  static void printHash(DoubleBinaryOperator function) {
    var random = new SplittableRandom(1);
    long hash = 0;
    for (int count = 0; count < 50_000; ++count) {
      hash = 31 * hash + Double.doubleToLongBits(function.applyAsDouble(pick(random), pick(random)));
    }
    System.out.println(hash);
  }

  public static void main(String[] arguments) {
    for (DoubleUnaryOperator function : List.<DoubleUnaryOperator>of(StrictMath::sin,
        StrictMath::cos, StrictMath::tan, StrictMath::log, StrictMath::log10, StrictMath::exp,
        StrictMath::asin, StrictMath::acos, StrictMath::atan, StrictMath::sinh, StrictMath::cosh,
        StrictMath::tanh, StrictMath::expm1, StrictMath::log1p, StrictMath::sqrt, StrictMath::cbrt,
        Math::asin, Math::acos, Math::atan, Math::sinh, Math::cosh, Math::expm1,
        Math::log1p, Math::rint)) {
      printHash((x, y) -> function.applyAsDouble(x));
    }
    for (DoubleBinaryOperator function : List.<DoubleBinaryOperator>of(StrictMath::atan2,
        StrictMath::pow, StrictMath::IEEEremainder, Math::atan2, Math::hypot)) {
      printHash(function);
    }

    for (double x : SPECIAL) {
      System.out.println(Arrays.toString(new float[] {(float) Math.sin(x), (float) Math.cos(x),
          (float) Math.tan(x), (float) Math.exp(x), (float) Math.log(x), (float) Math.log10(x)}));
      for (double y : SPECIAL) {
        System.out.print(Math.pow(x, y) + " ");
      }
    }
    for (int power = 0; power <= 22; ++power) {
      System.out.print(Math.pow(10, power) + " " + Math.log10(Math.pow(10, power)) + " ");
    }
    System.out.println(BigInteger.valueOf(3).pow(500).nextProbablePrime().toString(36));
    System.out.println(new BigDecimal(2).sqrt(new MathContext(60)));
  }
}
