// What ARM64 does in one instruction, and the constants that fit in one.

// REQUIRES: core
// RUN: %agree --levels=02 --runtime=-Xgc:stress %s %S/Inputs/Edges.java

class Main {
  static void ints(int a, int b, int c) {
    Edges.note(a + b * c, a - c * c, -(a * b), a | ~b, a ^ ~c, ~(b ^ c));
    Edges.note(a + (b << 5), a - (b >> 7), (b >>> 31) + a, (c << 9) - a, -(a >> 3), a + (c << 33));
    Edges.note(a & b << 1, a | b >> 30, a ^ b >>> 13, a ^ Integer.rotateLeft(c, 7));
    Edges.note(a + (byte) b, a - (short) b, a + (char) b, a + (c & 0xff), a - ((c & 0xffff) << 4));
    Edges.note(a + ((byte) c << 5), a + Integer.rotateRight(b, 3));
    Edges.note(a + 4095, a + 4097, a - 0xfff000, a + 0xffffff, a + 0x1000001, a - 0x80000000);
    Edges.note(a & 0x0ff00ff0, a | 0x55555555, a ^ 0x80000001, a & 0xfffffffe, a | 0x12345);
    Edges.note(a < b ? 1 : c, a < b ? c : -1, a == -4096 ? -1 : 1, (a & 64) != 0 ? 0 : b);
  }

  static void longs(long a, long b, int c, int d) {
    Edges.note(a + b * b, b - a * a, -(a * b), a | ~b, ~(a ^ b));
    Edges.note(a + (b << 37), a - (b >> 63), a ^ b >>> 32, a | Long.rotateRight(b, 41), -(b << 2));
    Edges.note(a + c, b - ((long) d << 3), a + ((c ^ 1) & 0xffffffffL), a - ((d ^ 1) & 0xffL));
    Edges.note(a + (byte) c, a + (byte) b, a + (b & 0xffffffffL), a + ((long) (c + 1) << 5));
    Edges.note(a & 0x00ff00ff00ff00ffL, a | 0x8000000000000001L, a ^ 0xffffffffL, a & ~0xffffL);
    Edges.note(a + 0x123456789abcdefL, a ^ 0xffff1234ffff5678L, a - 0xffffffffL, a * 0x10000L);
    Edges.note((a & 1L << 40) == 0 ? c : d, a < 0 ? b : 0, a > -0x1000 ? 1 : 0);
  }

  static void floats(int a) {
    float x = a;
    double y = a;
    Edges.note(Float.floatToIntBits(x * 0.125f + 31f), Float.floatToIntBits(x * -1.9375f + 32f));
    Edges.note(Double.doubleToLongBits(y * -0.125 + 0.0625), Double.doubleToLongBits(y * 0.1));
  }

  /** An address that is shared across an allocation would be stale after it. */
  static void arrays(long[] numbers, Object[] objects, int i, int j) {
    numbers[i] += numbers[j];
    objects[j] = objects[i];
    objects[i] = new int[j];
    numbers[j] ^= numbers[i] + ((int[]) objects[i]).length;
    try {
      numbers[i] += numbers[j + 2];
    } catch (ArrayIndexOutOfBoundsException e) {
      numbers[j]++;
    }
    Edges.note(numbers[i], numbers[j]);
  }

  public static void main(String[] args) {
    for (int a : Edges.INTS) {
      floats(a);
      for (int b : Edges.INTS) ints(a, b, a * 31 + b);
    }
    Edges.report("ints");
    for (long a : Edges.LONGS)
      for (long b : Edges.LONGS) longs(a, b, (int) (a >> 7), (int) b);
    Edges.report("longs");
    for (int i = 0; i < 400; i++) arrays(new long[] {1, 2, i, 4}, new Object[4], i & 3, i >> 2 & 3);
    Edges.report("arrays");
  }
}
