import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/** Prints the nanoseconds that the runtime's own work takes, as rows of a table. */
public class RuntimeCosts {
  private static final int ROUNDS = 12;
  private static final int OPERATIONS = 100_000;

  public static class Bean {
    int value;

    public Bean(String name, int value) {
      this.value = value;
    }

    public int getValue() {
      return value;
    }
  }

  interface Loop {
    void run(int count) throws ReflectiveOperationException;
  }

  /** Four targets, so that no compiler joins the throw with its catch. */
  static final IntUnaryOperator[] STEPS = {
    depth -> descend(depth), depth -> descend(depth) + 1,
    depth -> descend(depth) + 2, depth -> descend(depth) + 3
  };

  static Object kept;
  static int sum;

  static int descend(int depth) {
    if (depth == 0) {
      throw new IllegalStateException("thrown");
    }
    return STEPS[depth % STEPS.length].applyAsInt(depth - 1) + 1;
  }

  static void measure(String name, Loop loop) throws ReflectiveOperationException {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      long start = System.nanoTime();
      loop.run(OPERATIONS);
      best = Math.min(best, System.nanoTime() - start);
    }
    System.out.printf("| %s | %.1f |%n", name, (double) best / OPERATIONS);
  }

  static void measureExceptions() throws ReflectiveOperationException {
    measure("Make an exception, and catch it three calls up", count -> {
      while (count-- > 0) {
        try {
          sum += STEPS[count % STEPS.length].applyAsInt(2);
        } catch (IllegalStateException thrown) {
          kept = thrown;
        }
      }
    });
    int[] empty = {};
    measure("Catch an index out of bounds", count -> {
      while (count-- > 0) {
        try {
          sum += empty[count];
        } catch (ArrayIndexOutOfBoundsException thrown) {
          kept = thrown;
        }
      }
    });
  }

  static void measureReflection() throws ReflectiveOperationException {
    Method getter = Bean.class.getMethod("getValue");
    Constructor<Bean> constructor = Bean.class.getConstructor(String.class, int.class);
    getter.setAccessible(true);
    constructor.setAccessible(true);
    Bean bean = new Bean("", 1);
    measure("`Method.invoke` of a getter", count -> {
      while (count-- > 0) {
        kept = getter.invoke(bean);
      }
    });
    measure("`Constructor.newInstance` with two arguments", count -> {
      while (count-- > 0) {
        kept = constructor.newInstance("", 1);
      }
    });
  }

  static void measureStrings() throws ReflectiveOperationException {
    Random random = new Random(1);
    char[][] texts = new char[64][];
    Arrays.setAll(texts, index -> "a".repeat(1 + random.nextInt(31)).toCharArray());
    String[] strings = Arrays.stream(texts).map(String::new).toArray(String[]::new);
    String[] copies = Arrays.stream(texts).map(String::new).toArray(String[]::new);
    measure("`new String` of 1 to 31 chars", count -> {
      while (count-- > 0) {
        kept = new String(texts[count & 63]);
      }
    });
    measure("`compareTo` of such strings", count -> {
      while (count-- > 0) {
        sum += strings[count & 63].compareTo(copies[count & 63]);
      }
    });
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    measureExceptions();
    measureReflection();
    measureStrings();
  }
}
