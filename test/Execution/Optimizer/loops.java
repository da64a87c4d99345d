// LICM, BCE with its versioning, and strength reduction, at the edges of each range.
// REQUIRES: core
// RUN: %agree %s

import java.util.Arrays;

class Main {
  static final int MAX = Integer.MAX_VALUE, MIN = Integer.MIN_VALUE;
  static final int[] EDGES = {MIN, MIN + 1, -2, -1, 0, 1, 2, 5, 6, 7, 8, MAX - 1, MAX};

  interface Kernel {
    long run(int[] a, int from, int to);
  }

  static long upTo(int[] a, int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) sum += a[i]++;
    return sum;
  }

  static long through(int[] a, int from, int to) {
    long sum = 0;
    for (int i = from; i <= to; i++) sum += a[i - from]++;
    return sum;
  }

  static long byThree(int[] a, int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i += 3) sum += a[i - from]++;
    return sum;
  }

  static long downByTwo(int[] a, int from, int to) {
    long sum = 0;
    for (int i = from; i >= to; i -= 2) sum += a[from - i]++;
    return sum;
  }

  static long until(int[] a, int from, int to) {
    long sum = 0;
    for (int i = from; i != to; i++) sum += a[i]++;
    return sum;
  }

  static long testLast(int[] a, int from, int to) {
    long sum = 0;
    int i = from;
    do sum += a[i]++;
    while (++i < to);
    return sum + i;
  }

  static long strided(int[] a, int step, int count) {
    long sum = 0;
    for (int i = 0; i < count && i < 9; i++) sum += a[i * step + 1]++;
    return sum;
  }

  static long neighbours(int[] a, int from, int unused) {
    for (int i = Math.max(from, 1); i < a.length; i++) a[i] += a[i - 1] + a[a.length - i];
    for (int i = 0; i < a.length; i++) a[i] += a[i + 1];
    return 0;
  }

  static long caught(int[] a, int from, int to) {
    long sum = 0;
    int i = from;
    try {
      for (; i < to; i++) sum += a[i] + a[2];
    } catch (ArrayIndexOutOfBoundsException | NullPointerException e) {
      return sum * 31 + i;
    }
    return sum;
  }

  static long resumed(int[] a, int from, int to) {
    long sum = 0;
    for (int i = from % 9; i < to % 9; i++) {
      try {
        sum += a[i] / (i - 3);
      } catch (RuntimeException e) {
        sum = sum * 3 + i;
      }
    }
    return sum;
  }

  static long rows(int[] a, int row, int to) {
    int[][] matrix = {a, null, {1, 2}};
    long sum = 0;
    for (int j = 0; j < to; j++) sum += matrix[row][j];
    return sum;
  }

  static long leavesEarly(int[] a, int from, int to) {
    for (int i = from; i < to; i++) if (a[i] == 4) return i;
    return -1;
  }

  static long guarded(int[] a, int divisor, int to) {
    Object any = to % 2 == 0 ? a : "text";
    long sum = 0;
    for (int i = 0; i < 3; i++) {
      if (a != null) sum += a.length;
      if (divisor != 0) sum += to / divisor;
      if (any instanceof int[]) sum += ((int[]) any).length;
    }
    return sum;
  }

  static long wraps(int[] a, int factor, int unused) {
    long sum = 0;
    for (int i = 0; i < 10; i++) sum = sum * 7 + (i * 1_000_000_000 + 3);
    for (int i = 9; i > 0; i -= 2) sum = sum * 7 + i * factor;
    for (int i = 0; i < 3; i++) a[i * 3 + 1] += 5;
    return sum;
  }

  static long search(int[] a, int key, int mask) {
    int low = 0, high = a.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      if (a[middle] < key) low = middle + 1;
      else high = middle - 1;
    }
    return low + a[(key & MAX) % a.length] + a[key & mask & 7];
  }

  static void test(String name, Kernel kernel) {
    long hash = 0;
    for (int length : new int[] {-1, 0, 1, 7}) {
      for (int from : EDGES) {
        for (int to : EDGES) {
          int[] a = length < 0 ? null : Arrays.copyOf(new int[] {1, 2, 3, 4, 5, 6, 7}, length);
          try {
            hash = hash * 31 + kernel.run(a, from, to);
          } catch (ArrayIndexOutOfBoundsException e) {
            hash = hash * 31 + e.getMessage().hashCode() + e.getStackTrace()[0].getLineNumber();
          } catch (RuntimeException e) {
            hash = hash * 31 + e.getClass().getName().hashCode();
          }
          hash = hash * 31 + Arrays.hashCode(a);
        }
      }
    }
    System.out.println(name + " " + hash);
  }

  public static void main(String[] args) {
    test("upTo", Main::upTo);
    test("through", Main::through);
    test("byThree", Main::byThree);
    test("downByTwo", Main::downByTwo);
    test("until", Main::until);
    test("testLast", Main::testLast);
    test("strided", Main::strided);
    test("neighbours", Main::neighbours);
    test("caught", Main::caught);
    test("resumed", Main::resumed);
    test("rows", Main::rows);
    test("leavesEarly", Main::leavesEarly);
    test("guarded", Main::guarded);
    test("wraps", Main::wraps);
    test("search", Main::search);
  }
}
