// Loops that are vectorized, or nearly, at every length and overlap around a vector's.
// REQUIRES: core
// RUN: %agree --levels=2 --flag=--verify-each --flag=--check-allocation %s
// RUN: dexc %t.agree/program.jar --target=x86_64 -o %t --hgraph-stats 2>&1 | FileCheck %s
// RUN: %agree --levels=2 --flag=--registers=4 --flag=--check-allocation %s
// CHECK: {{[2-9][0-9]|[1-9][0-9][0-9]}} vectorize: loops vectorized

import java.util.Arrays;
import java.util.Random;

class Main {
  static void addBytes(byte[] a, byte[] b, int n) { for (int i = 0; i < n; i++) a[i] += b[i] ^ 0x55; }
  static void scaleBytes(byte[] a, byte[] b, int n) { for (int i = 0; i < n; i++) a[i] = (byte) (b[i] * 37 - (a[i] << 2)); }
  static void average(byte[] a, byte[] b, int n) { for (int i = 0; i < n; i++) a[i] = (byte) ((a[i] & 0xff) + (b[i] & 0xff) + 1 >> 1); }
  static void widen(char[] c, byte[] b, int n) { for (int i = 0; i < n; i++) c[i] += b[i]; }
  static void shorts(short[] s, char[] c, int n) { for (int i = 0; i < n; i++) s[i] = (short) (-s[i] * n + ~c[i]); }
  static void signs(int[] x, char[] c, short[] s, int n) { for (int i = 0; i < n; i++) x[i] = c[i] - s[i] + (byte) x[i] + (char) x[i] * (short) x[i]; }
  static void toggle(boolean[] z, int n) { for (int i = 0; i < n; i++) z[i] ^= true; }
  static void shifts(int[] x, int[] y, int n) { for (int i = 0; i < n; i++) x[i] = x[i] << y[i] ^ x[i] >> n ^ y[i] >>> x[i] ^ Integer.rotateLeft(y[i], 7); }
  static void clamp(int[] x, int[] y, int n) { for (int i = 0; i < n; i++) x[i] = Math.max(-1000, Math.min(Math.abs(y[i]), x[i])); }
  static void choose(int[] x, int[] y, int n) { for (int i = 0; i < n; i++) { int a = x[i], b = y[i]; x[i] = a <= b ? n : b; } }
  static void match(int[] x, int[] y, int n) { for (int i = 0; i < n; i++) { int a = x[i]; y[i] = (a & 3) != 1 ? a : 7; } }
  static void longs(long[] l, int[] x, int n) { for (int i = 0; i < n; i++) l[i] = (l[i] >>> x[i]) - (l[i] << 3) + x[i]; }
  static void narrow(int[] x, long[] l, int n) { for (int i = 0; i < n; i++) x[i] = (int) (l[i] >>> 17); }
  static void floats(float[] f, int[] x, int n) { for (int i = 0; i < n; i++) f[i] = Math.abs(f[i]) / 3 + x[i] * -f[i]; }
  static void doubles(double[] d, float[] f, int[] x, int n) { for (int i = 0; i < n; i++) d[i] = -d[i] * f[i] - Math.abs(d[i]) / x[i]; }
  static void round(float[] f, double[] d, int n) { for (int i = 0; i < n; i++) f[i] = (float) d[i]; }
  static void slide(int[] to, int[] from, int by, int n) { for (int i = 0; i < n; i++) to[i + by] = from[i + 12] + 1; }
  static void prefix(int[] x, int n) { for (int i = 1; i < n; i++) x[i] += x[i - 1]; }
  static void reread(int[] x, int[] y, int n) { for (int i = 0; i < n; i++) { x[i] = n; y[i + 20] += x[i + 1]; } }

  static long reduce(byte[] b, int[] x, long[] l, int n) {
    int sum = n, bits = 0, mask = -1, least = 5, most = -5, product = 3;
    long total = 1, mixed = 0;
    for (int i = 0; i < n; i++) sum = sum + Math.abs(b[i] - 3) - x[i];
    for (int i = 0; i <= n; i++) { bits |= x[i] & x[i + 1] & x[i + 2]; mask &= x[i] | x[i + 1] | x[i + 2]; }
    for (int i = 0; i != n; i++) { least = Math.min(least, x[i]); most = Math.max(most, x[i]); }
    for (int i = 0; i < n; i++) product *= x[i] | 1;
    for (int i = 0, j = 5; i < n; i++, j++) { total += x[j]; mixed ^= l[i]; }
    return Arrays.hashCode(new long[] {sum, bits, mask, least, most, product, total, mixed});
  }

  /** The order of a floating-point sum shows, and so does a counter after its loop. */
  static double inOrder(double[] d, int[] x, int n) {
    double sum = 0;
    for (int i = 0; i < n; i++) sum += d[i];
    int i = 0;
    long steps = 0;
    do { x[i] = n; steps += 3; } while (++i < n);
    return sum + i + steps;
  }

  public static void main(String[] args) {
    Random random = new Random(5);
    for (int n = 0; n < 72; n++) {
      int size = 100;
      byte[] a = new byte[size], b = new byte[size];
      char[] c = new char[size];
      short[] s = new short[size];
      boolean[] z = new boolean[size];
      int[] x = random.ints(size).toArray(), y = random.ints(size).toArray();
      long[] l = random.longs(size).toArray();
      float[] f = new float[size];
      double[] d = random.doubles(size, -9, 9).toArray();
      random.nextBytes(a);
      random.nextBytes(b);
      for (int i = 0; i < size; i++) { c[i] = (char) x[i]; s[i] = (short) y[i]; f[i] = random.nextFloat() - .5f; }
      y[n / 2] = Integer.MIN_VALUE;
      f[n / 3] = -0f;

      StringBuilder line = new StringBuilder().append(reduce(b, x, l, n)).append(' ').append(inOrder(d, y.clone(), n));
      Runnable show = () -> line.append(' ').append(Arrays.deepHashCode(new Object[] {a, c, s, z, x, y, l, f, d}));
      addBytes(a, b, n); scaleBytes(a, b, n); average(a, b, n); widen(c, b, n); shorts(s, c, n); toggle(z, n); show.run();
      signs(x, c, s, n); shifts(x, y, n); show.run();
      longs(l, x, n); floats(f, x, n); doubles(d, f, x, n); show.run();
      round(f, d, n); clamp(x, y, n); show.run();
      narrow(x, l, n); choose(x, y, n); match(x, y, n); show.run();
      for (int by = 0; by < 24; by++) slide(x, by == 15 ? y : x, by, n);
      prefix(y, n); reread(x, y, n); reread(y, y, n); show.run();
      try {
        addBytes(a, new byte[n / 2], n);
      } catch (ArrayIndexOutOfBoundsException e) {
        line.append(e.getMessage());
      }
      show.run();
      System.out.println(line);
    }
  }
}
