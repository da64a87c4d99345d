// REQUIRES: core
// RUN: %agree %s %S/Inputs/Edges.java

class Main {
  static void ints(int a, int b) {
    Edges.note(a + b, a - b, b - a, a * b, a & b, a | b, a ^ b, a & ~b, -a, ~a);
    Edges.note(a << b, a >> b, a >>> b, a + b * 4 + 100, a + b - 7, (b << 3) + a);
    Edges.note(b == 0 ? 0 : a / b, b == 0 ? 0 : a % b, a < b ? a : 5, a > b ? 7 : b);
    Edges.noteTruths(a == b, a != b, a < b, a <= b, a > b, a >= b, (a & b) == 0);
  }

  static void intConstants(int a) {
    Edges.note(a + 1, a - 1, a + 128, a + Integer.MIN_VALUE, 5 - a, a * 3, a * 9, a * 10, a * -1000);
    Edges.note(a & 255, a & 65535, a & -256, a << 1, a << 33, a >> 31, a >>> 32, 1 << a, -8 >> a);
    Edges.note(a / 1, a / -1, a / 2, a / -2, a / 3, a / 7, a / -7, a / 10, a / 641, a / 65536);
    Edges.note(a % 1, a % -1, a % 2, a % -2, a % 3, a % 7, a % -7, a % 10, a % 641, a % 65536);
    Edges.note(a / Integer.MAX_VALUE, a / Integer.MIN_VALUE, a / 1000000007, a / -0x40000001);
    Edges.note(a % Integer.MAX_VALUE, a % Integer.MIN_VALUE, a % 1000000007, a % -0x40000001);
    Edges.note((byte) a, (char) a, (short) a, a == 0 ? 0 : Integer.MIN_VALUE / a);
    Edges.note((a & 0x7fffffff) / 7, (a >>> 1) % 10, (a & 0xffff) / 8, (a >>> 3) % 16);
    Edges.noteTruths((a & 128) != 0, (a & 256) == 0, (a & Integer.MIN_VALUE) != 0, 5 < a, a >= 0);
    Edges.noteReals((float) a, (double) a);
  }

  static void longs(long a, long b) {
    Edges.note(a + b, a - b, b - a, a * b, a & b, a | b, a ^ b, a & ~b, -a, ~a);
    Edges.note(a << b, a >> b, a >>> b, a + b * 8 - 100, a < b ? a : 1L << 40);
    Edges.note(b == 0 ? 0 : a / b, b == 0 ? 0 : a % b);
    Edges.noteTruths(a == b, a != b, a < b, a <= b, a > b, a >= b, (a & b) == 0);
  }

  static void longConstants(long a) {
    Edges.note(a + 0x80000000L, a - 0x80000000L, a + Long.MIN_VALUE, a * 5, a * 0x100000001L);
    Edges.note(a & 0xffffffffL, a & 0x80000000L, a & 0x7f, a & -2, a | 1L << 32, a ^ 0xffffffffL);
    Edges.note(a / 1, a / -1, a / 2, a / -4, a / 3, a / 7, a / -7, a / 10, a / 15, a / (1L << 40));
    Edges.note(a % 1, a % -1, a % 2, a % -4, a % 3, a % 7, a % -7, a % 10, a % 15, a % (1L << 40));
    Edges.note(a / Long.MAX_VALUE, a / Long.MIN_VALUE, a / 0x100000001L, a / 1000000007);
    Edges.note(a % Long.MAX_VALUE, a % Long.MIN_VALUE, a % 0x100000001L, a % 1000000007);
    Edges.note((int) a, (byte) a, a << 65, a >> 63, a >>> 64, (a >>> 1) % 1000, (a >>> 1) / 7);
    Edges.noteTruths((a & 0xffffffffL) == 0, (a & 1L << 40) != 0, a > 0x80000000L);
    Edges.noteReals((float) a, (double) a);
    Edges.note(Edges.INTS[(int) (a << 32 | 3)]);
  }

  static void doubles(double a, double b) {
    Edges.noteReals(a + b, a - b, b - a, a * b, a / b, b / a, a % b, -a, 1 - a, a * b + a, (float) a);
    Edges.noteReals(a < b ? a : b, a >= b ? 1.5 : b, a == b ? a : 0, a != b ? -b : a);
    Edges.note((int) a, (long) a, (char) a, a > b ? 3 : 4, a == b ? 5 : 6, !(a <= b) ? 7 : 8);
    Edges.noteTruths(a == b, a != b, a < b, a <= b, a > b, a >= b, a == 0, 0.5 < a);
    Edges.noteTruths(!(a < b), !(a <= b), !(a > b), !(a >= b));
  }

  static void floats(float a, float b) {
    Edges.noteReals(a + b, a - b, b - a, a * b, a / b, b / a, a % b, -a, 1 - a, a * b + a);
    Edges.noteReals(a < b ? a : b, a >= b ? 1.5f : b, a == b ? a : 0, a != b ? -b : a);
    Edges.note((int) a, (long) a, (byte) a, a > b ? 3 : 4, a == b ? 5 : 6, !(a <= b) ? 7 : 8);
    Edges.noteTruths(a == b, a != b, a < b, a <= b, a > b, a >= b, a == 0, 0.5f < a);
    Edges.noteTruths(!(a < b), !(a <= b), !(a > b), !(a >= b));
  }

  static int choose(int key) {
    switch (key) {
      case Integer.MIN_VALUE: return 1;
      case -128: return 2;
      case -2: return 3;
      case -1: return 4;
      case 0: return 5;
      case 2: return 6;
      case 3: return 7;
      case 7: return 8;
      case 255: return 9;
      case 65536: return 10;
      case Integer.MAX_VALUE - 4: return 11;
      case Integer.MAX_VALUE - 3: return 12;
      case Integer.MAX_VALUE - 2: return 13;
      case Integer.MAX_VALUE - 1: return 14;
      case Integer.MAX_VALUE: return 15;
      default: return 0;
    }
  }

  /** Once its check is gone, the index starts below zero. */
  static int sumAhead(int[] values) {
    int sum = 0;
    for (int i = -2; i < values.length - 2; i++) {
      sum = sum * 3 + values[i + 2];
      values[i + 2] ^= sum;
    }
    return sum;
  }

  static double manyArguments(int a, long b, float c, double d, int e, long f, int g, long h, int i,
      float j, double k, float l, double m, float n, double o, float p, double q, Object r) {
    return a - b + c - d + e - f + g - h + i - j + k - l + m - n + o - p + q + r.hashCode();
  }

  public static void main(String[] args) {
    for (int a : Edges.INTS) {
      intConstants(a);
      Edges.note(choose(a));
      for (int b : Edges.INTS) {
        ints(a, b);
      }
      Edges.report("int " + a);
    }
    for (long a : Edges.LONGS) {
      longConstants(a);
      for (long b : Edges.LONGS) {
        longs(a, b);
      }
      Edges.report("long " + a);
    }
    for (double a : Edges.DOUBLES) {
      for (double b : Edges.DOUBLES) {
        doubles(a, b);
      }
      Edges.report("double " + a);
    }
    for (float a : Edges.FLOATS) {
      for (float b : Edges.FLOATS) {
        floats(a, b);
      }
      Edges.report("float " + a);
    }
    System.out.println(sumAhead(Edges.INTS.clone()));
    System.out.println(manyArguments(1, 2, 3, 5, 8, 13, 21, 1L << 34, 55, 89, 144, 233, 377, 610,
        987, 1597, 0.1, "text"));
  }
}
