// REQUIRES: core
// RUN: %agree %s

// Each helper is small enough to inline, and so meets constants that javac and
// D8 never see. The loops then try the simplifier's rules on unknown values.
class Main {
  static int div(int a, int b) { return a / b; }
  static long rem(long a, long b) { return a % b; }
  static int shl(int a, int b) { return a << b; }
  static long ushr(long a, int b) { return a >>> b; }
  static float add(float a, float b) { return a + b; }
  static float rem(float a, float b) { return a % b; }
  static double div(double a, double b) { return a / b; }
  static int toInt(double a) { return (int) a; }
  static long toLong(float a) { return (long) a; }
  static float toFloat(long a) { return a; }
  static char toChar(long a) { return (char) a; }
  static boolean less(float a, float b) { return a < b; }
  static boolean notLess(double a, double b) { return !(a < b); }
  static int same(int a) { return a; }
  static double same(double a) { return a; }

  static void print(Object... values) {
    System.out.println(java.util.Arrays.toString(values));
  }

  static void constants() {
    print(div(Integer.MIN_VALUE, -1), div(-7, 2), rem(Long.MIN_VALUE, -1), rem(-7L, 3L));
    print(shl(1, 33), shl(1, -1), ushr(-1, 64), ushr(-1, 65));
    print(add(16777216f, 1f), add(-0f, -0f), rem(-5.5f, 2f), rem(1f, 0f), div(-1.0, 0.0));
    print(toInt(Double.NaN), toInt(1e10), toInt(-2147483648.9), toInt(-0.9), toLong(1e19f));
    print(toFloat(0x4000004000000001L), (int) toChar(-1), less(Float.NaN, 1), less(-0f, 0f));
    print(notLess(Double.NaN, 1), Math.min(same(0.0), -0.0), Math.max(same(Double.NaN), 1));
    print(Math.abs(same(Integer.MIN_VALUE)), Math.abs(same(-0.0)), Math.sqrt(same(2.0)));
    print(Math.rint(same(2.5)), Math.ceil(same(-0.5)), Math.floor(same(-0.5)));
    print(Integer.reverse(same(6)), Long.reverseBytes(same(-2)), Integer.bitCount(same(-1)));
    print(Integer.numberOfLeadingZeros(same(0)), Long.numberOfTrailingZeros(same(0)));
    print("é".length(), "€é".length(), "".isEmpty(), "€é".charAt(1) + 0);
    try {
      print(div(1, 0));
    } catch (ArithmeticException e) {
      print(e.getMessage());
    }
  }

  static void integers(int x, int y, byte[] bytes) {
    bytes[0] = (byte) (x & 0xff);
    print(x * 7, x * 9, x * Integer.MIN_VALUE, x / -1, x % 8 == 0, (x >>> 1) / 4, (x & 99) % 8,
        x << y | x >>> -y, x << 5 ^ x >>> 27, x << (32 - y) ^ x >>> y, x << 24 >> 24, bytes[0],
        (x >> 24) & 0xff, ~x & ~y, -x + -y, 5 - (x + 7), (char) (byte) x + 0, (int) (float) x,
        x < y ? y : x, x < 0 ? -x : x, Integer.compareUnsigned(x, y) < 0, (long) x < (long) y);
  }

  static void reals(double x, double y) {
    print(x + 0.0, x - 0.0, x * 2, x / 4, x / 3, x - -y, -(x - y), x < y ? x : y, !(x >= y),
        (double) (float) x, x != x);
  }

  public static void main(String[] args) {
    constants();
    int[] ints = {0, 1, -1, 8, 32, -129, Integer.MIN_VALUE, Integer.MAX_VALUE};
    for (int x : ints) for (int y : ints) integers(x, y, new byte[1]);
    double[] doubles = {0.0, -0.0, 0.1, Double.MIN_VALUE, Double.NEGATIVE_INFINITY, Double.NaN};
    for (double x : doubles) for (double y : doubles) reals(x, y);
  }
}
