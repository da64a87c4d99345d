// GVN and LSE, where names alias, exceptions look, and other threads write.
// REQUIRES: core
// RUN: %agree %s

import java.lang.ref.WeakReference;

class Main {
  static class Cell {
    int value;
    byte small;
    double real;
    Cell next;

    Cell(int value) {
      this.value = value;
    }
  }

  static class Bumper {
    static {
      shared.value += 100;
    }

    static int zero;
  }

  static final Cell shared = new Cell(1);
  static volatile boolean ready;
  static int published;

  static int aliases(Cell a, Cell b) {
    a.value = 1;
    b.value = 2;
    int first = a.value;
    for (int i = 0; i < 3; i++) b.value += a.value;
    return first * 100 + a.value;
  }

  static int elements(int[] a, int i, int j) {
    a[i] = 1;
    a[i + 1] = 2;
    a[j] = 3;
    int[] fresh = new int[4];
    fresh[j] = 9;
    return a[i] * 1000 + a[i + 1] * 100 + fresh[1] * 10 + fresh[i];
  }

  static int seenByHandler(Cell cell, int divisor) {
    try {
      cell.value = 1;
      int quotient = 6 / divisor;
      cell.value = quotient;
    } catch (ArithmeticException e) {
      return cell.value - 10;
    }
    return cell.value;
  }

  static double scalars(int n) {
    Cell outer = new Cell(n);
    outer.next = new Cell(0);
    for (int i = 0; i < n; i++) {
      synchronized (outer) {
        if (i % 3 == 0) outer.next.value += i;
        else outer.small += 100;
      }
      try {
        outer.real += 12 / (i - 2);
      } catch (ArithmeticException e) {
        outer.real = -outer.real;
      }
    }
    return outer.value + outer.next.value * 10 + outer.small * 1000 + outer.real / 8;
  }

  static int freshEachTime(int n) {
    Cell previous = null;
    int sum = 0;
    for (int i = 0; i < n; i++) {
      Cell cell = new Cell(i);
      if (previous != null) previous.value += 5;
      sum += cell.value + cell.small + (previous == null ? 0 : previous.value);
      cell.small = 7;
      previous = cell;
    }
    return sum;
  }

  static int escapesThroughHeap() {
    Cell cell = new Cell(1);
    shared.next = cell;
    shared.next.value = 2;
    return cell.value;
  }

  static int initializerWrites() {
    int before = shared.value;
    return before + Bumper.zero + shared.value * 1000;
  }

  static boolean wasCleared;

  static boolean cleared() {
    WeakReference<Object> weak = weakly();
    // A local might be computed later, and keep the referent until then.
    wasCleared = weak.get() == null;
    System.gc();
    return wasCleared || weak.get() == null;
  }

  static WeakReference<Object> weakly() {
    return new WeakReference<>(new Object());
  }

  static int handOver() throws InterruptedException {
    Thread writer =
        new Thread(
            () -> {
              published = 42;
              ready = true;
            });
    writer.start();
    int early = published;
    while (!ready) early &= published;
    int late = published;
    writer.join();
    return late + (early & 1);
  }

  public static void main(String[] args) throws InterruptedException {
    Cell a = new Cell(0), b = new Cell(0);
    System.out.println(aliases(a, b) + " " + aliases(a, a));
    for (int j = 0; j < 4; j++) System.out.println(elements(new int[4], 1, j));
    System.out.println(seenByHandler(a, 0) + " " + seenByHandler(a, 2));
    for (int n = 0; n < 6; n++) System.out.println(scalars(n) + " " + freshEachTime(n));
    System.out.println(cleared());
    System.out.println(escapesThroughHeap() + " " + initializerWrites() + " " + handOver());
  }
}
