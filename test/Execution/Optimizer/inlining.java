// REQUIRES: core
// RUN: %agree %s

import java.lang.reflect.Proxy;

// Inlined code throws, catches, locks and initializes as the calls did, and a
// guess at a call's target gives way to whatever receiver turns up.
class Main {
  interface Shape { int sides(); }
  static class Square implements Shape { public int sides() { return 4; } }
  static class Tile extends Square {}
  static class Triangle implements Shape { public int sides() { return 3; } }

  abstract static class Node { abstract int get(int[] values); }
  static class First extends Node { int get(int[] values) { return values[0]; } }
  static class Last extends Node { int get(int[] values) { return values[values.length - 1]; } }

  static class Late {
    static final int LIMIT;
    static {
      System.out.println("limit before " + limit());
      LIMIT = Integer.parseInt("7");
    }
    static int limit() { return LIMIT; }
  }

  static class Broken {
    static int count = 1;
    static {
      survivor = new Broken();
      if (count == 1) throw new IllegalStateException();
    }
    int count() { return count; }
  }

  static Broken survivor;

  static int element(int[] values, int index) { return values[index]; }
  static int nested(int[] values, int index) { return element(values, index) + 1; }
  static int orElse(int[] values, int index) {
    try {
      return nested(values, index);
    } catch (ArrayIndexOutOfBoundsException e) {
      return -1;
    }
  }
  static synchronized int locked(int[] values) { return values[0]; }
  static void raise(String message) { throw new IllegalArgumentException(message); }
  static int even(int n) { return n == 0 ? element(null, 0) : odd(n - 1); }
  static int odd(int n) { return even(n - 1); }
  static Object find(Object[] items, int index) { return index < 0 ? null : items[index]; }

  static void report(Throwable thrown) {
    System.out.println(thrown.getClass().getName());
    for (StackTraceElement frame : thrown.getStackTrace())
      System.out.println("  " + frame.getMethodName() + ":" + frame.getLineNumber());
  }

  static void exceptions(int[] values) {
    int step = 0;
    try {
      step = orElse(values, 0);
      step += orElse(values, 9);
      step += locked(values);
      step += nested(values, 9);
    } catch (RuntimeException e) {
      System.out.println(step + " " + Thread.holdsLock(Main.class));
      report(e);
    }
  }

  static int dispatch(Shape[] shapes, Node[] nodes, int[] values) {
    int sum = 0;
    for (Shape shape : shapes) sum = sum * 10 + shape.sides();
    for (Node node : nodes) {
      try {
        sum += node.get(values);
      } catch (RuntimeException e) {
        report(e);
      }
    }
    return sum;
  }

  static int types(Object[] items, int index) {
    Object item = find(items, index);
    if (item == null) return 0;
    if (item instanceof Square) return ((Shape) item).sides();
    if (item instanceof Tile) return -1;
    items[index] = new Triangle();
    return ((Shape) item).sides();
  }

  public static void main(String[] args) {
    for (int[] values : new int[][] {{5}, {}, null}) exceptions(values);
    Shape proxy = (Shape) Proxy.newProxyInstance(
        Main.class.getClassLoader(), new Class<?>[] {Shape.class}, (self, method, rest) -> 9);
    Shape[] shapes = {new Square(), new Triangle(), proxy, new Tile()};
    Node[] nodes = {new First(), new Last(), null};
    System.out.println(dispatch(shapes, nodes, new int[] {1, 2}));
    System.out.println(dispatch(shapes, nodes, new int[0]));
    for (Object[] items : new Object[][] {shapes, {"text", null}, new String[] {"a", "b"}}) {
      for (int index = -1; index < 2; index++) {
        try {
          System.out.println(types(items, index));
        } catch (ClassCastException | ArrayStoreException e) {
          report(e);
        }
      }
    }

    System.out.println("limit after " + Late.limit());
    try {
      even(6);
    } catch (NullPointerException e) {
      report(e);
    }
    try {
      raise("raised");
      System.out.println("returned");
    } catch (IllegalArgumentException e) {
      report(e);
    }
    try {
      System.out.println(Broken.count);
    } catch (ExceptionInInitializerError e) {
      System.out.println("initializer failed");
    }
    try {
      System.out.println(survivor.count());
    } catch (NoClassDefFoundError e) {
      System.out.println("still failed");
    }
  }
}
