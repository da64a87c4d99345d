/** Values at the edges of each type, and a digest of the results that they give. */
final class Edges {
  static final int[] INTS = {
    0, 1, -1, 2, -2, 3, 7, -7, 31, 32, 33, 63, 64, 127, 128, -128, 255, 256, 1000, 32767, -32768,
    65535, 65536, 0x12345678, 0x40000000, -0x40000001, Integer.MAX_VALUE - 1, Integer.MAX_VALUE,
    Integer.MIN_VALUE, Integer.MIN_VALUE + 1
  };
  static final long[] LONGS = {
    0, 1, -1, 2, -2, 3, 7, -7, 63, 64, 65, 255, 1000, Integer.MAX_VALUE, Integer.MIN_VALUE,
    0x80000000L, 0xffffffffL, 0x100000000L, -0x100000001L, 0x123456789abcdef0L, (1L << 53) + 1,
    1L << 62, Long.MAX_VALUE - 1, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1
  };
  static final double[] DOUBLES = {
    0.0, -0.0, 1, -1, 0.5, -0.5, 0.49999999999999994, -0.5000000000000001, 1.5, 2.5, -2.5, 0.1,
    0x1p31, -0x1p31, 0x1p31 - 0.5, -0x1p31 - 1, 0x1p52 + 1, 0x1p52 - 0.5, 0x1p63, -0x1p63, 1e300,
    Double.MIN_VALUE, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY,
    Double.NaN
  };
  static final float[] FLOATS = {
    0f, -0f, 1, -1, 0.5f, -0.5f, 0.49999997f, 1.5f, 2.5f, -2.5f, 0.1f, 0x1p23f + 1, 0x1p31f,
    -0x1p31f, 0x1p63f, -0x1p63f, Float.MIN_VALUE, Float.MAX_VALUE, Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY, Float.NaN
  };

  private static long digest;

  private Edges() {}

  static void note(long... values) {
    for (long value : values) {
      digest = (digest ^ value ^ digest >>> 29) * 0x9e3779b97f4a7c15L + 1;
    }
  }

  /** Java leaves open which NaN an operation gives. */
  static void noteReals(double... values) {
    for (double value : values) {
      note(value != value ? -1 : Double.doubleToRawLongBits(value));
    }
  }

  static void noteTruths(boolean... values) {
    for (boolean value : values) {
      note(value ? 1 : 0);
    }
  }

  /** Prints a digest of what was noted since the last call. */
  static void report(String what) {
    System.out.println(what + " " + digest);
    digest = 0;
  }

  /** Prints the exception that the action throws, and the methods that it left. */
  static void attempt(Runnable action) {
    try {
      action.run();
      System.out.println("returned");
    } catch (RuntimeException e) {
      StringBuilder text = new StringBuilder(e.getClass().getName());
      for (StackTraceElement frame : e.getStackTrace()) {
        if (frame.getClassName().equals("Main")) {
          System.out.println(text + " at line " + frame.getLineNumber());
          return;
        }
        text.append(" in ").append(frame.getMethodName());
      }
    }
  }
}
