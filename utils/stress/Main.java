import java.util.ArrayList;
import java.util.List;

/** Runs the generated programs that the arguments name, and prints a checksum for each. */
public final class Main {
  private static final int ROUNDS = 20;

  private Main() {}

  public static void main(String[] names) throws ReflectiveOperationException {
    for (String name : names) {
      Subject subject = Programs.create(name);
      StringBuilder line = new StringBuilder(name);
      for (int entry = 0; entry < subject.entries(); entry++) {
        Data data = new Data(name.hashCode() * 31L + entry);
        for (int round = 0; round < ROUNDS; round++) {
          data.play(subject, entry);
        }
        line.append(' ').append(Long.toHexString(data.checksum));
      }
      System.out.println(line);
    }
  }
}

/** A generated program. */
interface Subject {
  int entries();

  /** Calls one of the program's methods with arguments from {@code data}. */
  long call(int entry, Data data);
}

/** An object whose state counts towards the checksum. */
interface Hashed {
  long hash(int depth);
}

/** The objects of the smali programs. */
class Cell implements Hashed {
  int i;
  long j;
  float f;
  double d;
  Cell next;

  int step(int x) {
    i += x;
    return i ^ 5;
  }

  @Override
  public long hash(int depth) {
    return i + 3 * j + 5 * Data.of(f) + 7 * Data.of(d) + 11 * Data.of(next, depth);
  }
}

final class OddCell extends Cell {
  @Override
  int step(int x) {
    return 100 / (x & 7) + i;
  }
}

/** Supplies arguments that no compiler can foresee, and sums up what became of them. */
final class Data {
  private static final int[] SIZES = {
    0, 1, 2, 3, 4, 5, 7, 8, 9, 12, 15, 16, 17, 24, 31, 32, 33, 40, 64, 67, 73, 131
  };
  private static final long[] INTEGERS = {
    0, 1, -1, 2, 31, 32, 63, 64, 127, 128, -128, 255, 32767, -32768, 65535, 65536,
    Integer.MAX_VALUE, Integer.MAX_VALUE - 1, Integer.MIN_VALUE, Integer.MIN_VALUE + 1,
    1L << 32, (1L << 32) + 1, Long.MAX_VALUE, Long.MIN_VALUE
  };
  private static final double[] REALS = {
    0.0, -0.0, 1, -1, 0.5, -2.5, 2147483648.0, -1e19, 1e-42, 1e300, Double.NaN,
    Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  long checksum;
  private long state;
  private int size;
  private final List<Object> given = new ArrayList<>();

  Data(long seed) {
    state = seed;
  }

  void play(Subject subject, int entry) {
    size = SIZES[below(SIZES.length)];
    given.clear();
    long outcome;
    try {
      outcome = subject.call(entry, this);
    } catch (RuntimeException | LinkageError thrown) {
      outcome = of(thrown);
      for (StackTraceElement frame : thrown.getStackTrace()) {
        if (frame.getClassName().startsWith(subject.getClass().getName())) {
          outcome = outcome * 31 + frame.getLineNumber();
        }
      }
    }
    checksum = checksum * 1000003 + outcome * 31 + of(given.toArray(), 4);
    checksum ^= checksum >>> 29;
  }

  int below(int limit) {
    state = state * 6364136223846793005L + 1442695040888963407L;
    return (int) (state >>> 33) % limit;
  }

  long integer() {
    return switch (below(4)) {
      case 0 -> INTEGERS[below(INTEGERS.length)];
      case 1 -> state ^ state >>> 32;
      default -> below(24) - 4;
    };
  }

  double real() {
    return below(12) == 0 ? REALS[below(REALS.length)] : (below(2000) - 1000) / 7.0;
  }

  /** The same for most of a round, so that indexes that suit one array nearly suit the others. */
  int size() {
    return below(8) == 0 ? Math.max(0, size + below(5) - 2) : size;
  }

  /** Gives {@code fresh}, or else an alias of an earlier argument, or seldom null. */
  @SuppressWarnings("unchecked")
  <T> T share(T fresh) {
    if (below(50) == 0) {
      return null;
    }
    for (Object earlier : given) {
      if (earlier.getClass() == fresh.getClass() && below(3) == 0) {
        return (T) earlier;
      }
    }
    given.add(fresh);
    return fresh;
  }

  /** Fills an array of primitives, or of such arrays, and shares it. */
  <T> T fill(T array) {
    for (int i = java.lang.reflect.Array.getLength(array) - 1; i >= 0; i--) {
      if (array instanceof boolean[] a) {
        a[i] = below(2) == 0;
      } else if (array instanceof byte[] a) {
        a[i] = (byte) integer();
      } else if (array instanceof char[] a) {
        a[i] = (char) integer();
      } else if (array instanceof short[] a) {
        a[i] = (short) integer();
      } else if (array instanceof int[] a) {
        a[i] = (int) integer();
      } else if (array instanceof long[] a) {
        a[i] = integer();
      } else if (array instanceof float[] a) {
        a[i] = (float) real();
      } else if (array instanceof double[] a) {
        a[i] = real();
      } else if (array instanceof int[][] a) {
        fill(a[i]);
      }
    }
    return share(array);
  }

  String string() {
    char[] text = new char[size()];
    int range = below(3) == 0 ? 1000 : 4;
    for (int i = 0; i < text.length; i++) {
      text[i] = (char) ('a' + below(range));
    }
    return new String(text);
  }

  /** Keeps a loop from doubling a string without end. */
  static String clip(String text) {
    return text.length() > 100 ? text.substring(50, 70) : text;
  }

  int[] ints() {
    return fill(new int[size()]);
  }

  float[] floats() {
    return fill(new float[size()]);
  }

  long[] longs() {
    return fill(new long[size()]);
  }

  Cell cell() {
    Cell cell = below(3) == 0 ? new OddCell() : new Cell();
    cell.next = below(4) == 0 ? cell : new Cell();
    return share(cell);
  }

  /** All NaNs count as one, since Java leaves their bits open. */
  static long of(double value) {
    long bits = Double.doubleToLongBits(value);
    return bits ^ bits >>> 32;
  }

  static long of(boolean value) {
    return value ? 3 : 7;
  }

  static long of(Object value) {
    return of(value, 2);
  }

  static long of(Object value, int depth) {
    if (value == null || depth == 0) {
      return value == null ? 1 : 2;
    }
    long sum = 17;
    if (value instanceof Hashed hashed) {
      return hashed.hash(depth - 1);
    } else if (value instanceof Object[] elements) {
      for (Object element : elements) {
        sum = sum * 31 + of(element, depth - 1);
      }
    } else if (value.getClass().isArray()) {
      return java.util.Arrays.deepHashCode(new Object[] {value});
    } else if (value instanceof Throwable) {
      return value.getClass().getName().hashCode();
    } else if (value instanceof Comparable) {
      return value.hashCode();
    }
    return sum;
  }
}
