import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** Converted once by the build, to find the classes of javac and D8 that are worth sharing. */
public class Sample<T extends Comparable<T>> {
  enum Color { RED, GREEN }

  record Point(int x, double y) {}

  interface Shape {
    default long area() {
      return 1;
    }
  }

  private static final int[] TABLE = {1, 2, 3, 4};
  private final List<T> items = new ArrayList<>();

  @Deprecated
  synchronized int count(Color color, String name) {
    int total = 0;
    for (T item : items) {
      total += item instanceof Shape shape ? (int) shape.area() : TABLE[total & 3] / 2;
    }
    switch (name) {
      case "none" -> total = -total;
      default -> total <<= 1;
    }
    return switch (color) {
      case RED -> total;
      case GREEN -> new Object() { int value = items.size(); }.value;
    };
  }

  public static void main(String[] args) throws Exception {
    IntSupplier size = () -> new Sample<String>().count(Color.RED, args[0]);
    try (AutoCloseable resource = System.out::flush) {
      System.out.println(new Point(size.getAsInt(), 0.5f) + " " + args.length);
    } catch (RuntimeException error) {
      throw new AssertionError(error);
    }
  }
}
