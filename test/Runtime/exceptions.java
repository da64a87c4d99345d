// The exceptions that the runtime makes have HotSpot's messages, and unwinding
// restores the registers of the frame that catches.
// RUN: %agree %s

import java.util.function.IntSupplier;

class Main {
  interface Marker {}

  static class Far {
    int field;
  }

  static void show(Runnable action) {
    try {
      action.run();
      System.out.println("nothing thrown");
    } catch (NullPointerException e) {
      System.out.println("NullPointerException in " + e.getStackTrace()[0].getFileName());
    } catch (RuntimeException | CloneError e) {
      System.out.println(e);
    }
  }

  static class CloneError extends Error {
    private static final long serialVersionUID = 1;

    CloneError(Throwable cause) {
      super(cause);
    }
  }

  void tryToClone() {
    try {
      clone();
    } catch (CloneNotSupportedException e) {
      throw new CloneError(e);
    }
  }

  static int zero;
  static Far nothing;
  static Object sink;

  static long descend(int depth, long a, long b, long c, double d) {
    if (depth == 0) throw new IllegalStateException("bottom");
    long x = a * 3 + b, y = b * 5 + c, z = c * 7 + a;
    try {
      return descend(depth - 1, x, y, z, d + 1) + x + y + z;
    } catch (IllegalStateException e) {
      if (depth % 5 != 0) throw e;
      System.out.println(depth + " " + a + " " + b + " " + c + " " + x + " " + y + " " + z + " " + d);
      if (depth < 15) throw e;
      return z;
    }
  }

  static int inner(int[] array) {
    return array[3];
  }

  static int outer(IntSupplier supplier) {
    return supplier.getAsInt() + 1;
  }

  public static void main(String[] args) {
    Object text = "text", mine = new Main(), ints = new int[2];
    Object[] strings = new String[2], mixed = {"a", 1};
    show(() -> zero = 1 / zero);
    show(() -> zero = nothing.field);
    show(() -> zero = ((int[]) ints)[zero - 1]);
    show(() -> sink = new long[zero - 5]);
    show(() -> sink = (Integer) text);
    show(() -> sink = (Marker) mine);
    show(() -> sink = (String) mine);
    show(() -> sink = (Main[]) ints);
    show(() -> strings[0] = mine);
    show(() -> { throw null; });
    show(() -> text.notify());
    show(() -> new Main().tryToClone());

    show(() -> System.arraycopy(text, 0, ints, 0, 0));
    show(() -> System.arraycopy(ints, 0, text, 0, 0));
    show(() -> System.arraycopy(ints, 0, strings, 0, 0));
    show(() -> System.arraycopy(ints, 0, new long[2], 0, 0));
    show(() -> System.arraycopy(ints, -1, ints, 0, 1));
    show(() -> System.arraycopy(ints, 0, ints, 0, -1));
    show(() -> System.arraycopy(strings, 0, strings, 1, 2));
    show(() -> System.arraycopy(ints, 1, ints, 0, Integer.MAX_VALUE));
    show(() -> System.arraycopy(new Integer[] {1}, 0, strings, 0, 1));
    show(() -> System.arraycopy(mixed, 0, strings, 0, 2));
    System.out.println(strings[0] + " " + strings[1]);

    System.out.println(descend(17, 1, 2, 3, 0.5));
    try {
      outer(() -> inner(new int[1]));
    } catch (IndexOutOfBoundsException e) {
      for (StackTraceElement frame : e.getStackTrace())
        System.out.println(frame.getFileName() + ":" + frame.getLineNumber());
    }
  }
}
