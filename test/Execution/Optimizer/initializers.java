// Initializers that run at compile time, beside those that a program can watch.
// REQUIRES: core
// RUN: %agree %s --levels=12
// RUN: env DEXRT_OPTIONS="-Xgc:stress -Xgc:verify" dexc %t.agree/program.jar --run \
// RUN:   | FileCheck %s
// CHECK: kept: 0 199
// RUN: dex-translate %t.agree/program.jar --hgraph-stats -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STATS
// STATS: fold-statics: initialization checks removed

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

class Main {
  static int counter = 1;

  static class Tables {
    static final int[] CRC = new int[256];
    static final long[][] GRID = {{1, -2}, {Long.MIN_VALUE}};
    static final char[] DIGITS = "01\u20ac".toCharArray();
    static final double THIRD = third(1);
    static final byte NARROW = (byte) CRC.length;
    static final String NAME = String.valueOf(true);
    static final Object[] SLOTS = new Object[200];
    static int mutable = 7;

    static {
      for (int i = 0; i < 256; i++) {
        int c = i;
        for (int k = 0; k < 8; k++) c = (c & 1) != 0 ? 0xedb88320 ^ c >>> 1 : c >>> 1;
        CRC[i] = c;
      }
    }

    static double third(float x) {
      return x / 3;
    }
  }

  enum Shape {
    DOT,
    LINE {
      @Override
      int ends() {
        return 2;
      }
    };

    final List<String> notes = new ArrayList<>();

    int ends() {
      return 0;
    }
  }

  static class ReadsMutable {
    static final int SEEN = counter, FIRST = Tables.CRC[1];
  }

  static class WritesOther {
    static final int ONE = Tables.mutable++;
  }

  static class Prints {
    static {
      System.out.println("initialized");
    }

    static final int[] VALUES = {1};
  }

  static class ExtendsPrints extends Prints {
    static final int[] MORE = {2};
  }

  static class Throws {
    static final int BAD = 1 / Tables.NARROW;
  }

  static class Ping {
    static final int VALUE = Pong.VALUE + 1;
  }

  static class Pong {
    static final int VALUE = Ping.VALUE + 10;
  }

  static class Dropped {
    static Object held = new Object();

    static WeakReference<Object> drop() {
      WeakReference<Object> weak = new WeakReference<>(held);
      held = null;
      return weak;
    }
  }

  static String name(Shape shape) {
    switch (shape) {
      case DOT:
        return "dot";
      default:
        return "other " + shape.ends();
    }
  }

  public static void main(String[] args) {
    System.out.println(Arrays.hashCode(Tables.CRC) + " " + Arrays.deepToString(Tables.GRID));
    System.out.println(Tables.DIGITS[2] + Tables.THIRD + " " + Tables.NARROW + Tables.NAME);
    System.out.println(name(Shape.DOT) + " " + name(Shape.valueOf("LINE")));

    counter = 5;
    Tables.CRC[1] = 9;
    System.out.println(ReadsMutable.SEEN + " " + ReadsMutable.FIRST);
    System.out.println(Tables.mutable + " " + WritesOther.ONE + " " + Tables.mutable);
    System.out.println(ExtendsPrints.MORE[0]);
    System.out.println(Pong.VALUE + " " + Ping.VALUE);
    try {
      System.out.println(Throws.BAD);
    } catch (ExceptionInInitializerError e) {
      System.out.println(e.getCause());
    }

    // Static objects are roots, and what the program drops is collected.
    for (int i = 0; i < 200; i++) Tables.SLOTS[i] = Integer.toString(i);
    Shape.LINE.notes.add(Integer.toString(0));
    WeakReference<Object> weak = Dropped.drop();
    System.gc();
    System.out.println("kept: " + Shape.LINE.notes.get(0) + " " + Tables.SLOTS[199]);
    System.out.println(weak.get());
  }
}
