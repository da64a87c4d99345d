// What the language and the library have gained since Java 17.
// REQUIRES: core
// RUN: %agree %s --levels=02

import java.lang.foreign.*;
import java.lang.reflect.Field;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

class Main {
  sealed interface Shape permits Circle, Box, Unit {}
  record Circle(double radius) implements Shape {}
  record Box(int width, Shape content) implements Shape {}
  enum Unit implements Shape { POINT, LINE }

  static class Positive extends Number {
    final int value;

    Positive(int value) {
      if (value <= 0) throw new IllegalArgumentException("not positive");
      this.value = value;
      super();
    }

    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
  }

  static class Fields {
    static final int CONSTANT = Integer.parseInt("1");
    short small = -3;
    volatile long wide;
    char unit = 'x';
    boolean flag;
    float real;
    String text;
  }

  static final ScopedValue<String> USER = ScopedValue.newInstance();
  final String greeting = "from an instance";

  static String describe(Object object) {
    return switch (object) {
      case null -> "null";
      case Circle(double radius) when radius > 1 -> "large circle";
      case Circle _ -> "circle";
      case Box(int width, Box(_, var inner)) -> width + " around " + describe(inner);
      case Box box -> box.toString();
      case Unit.POINT -> "point";
      case int[] numbers -> "ints: " + numbers.length;
      default -> "other";
    };
  }

  static void attempt(Callable<Object> action) {
    try {
      IO.println(action.call());
    } catch (Exception thrown) {
      IO.println(thrown instanceof NullPointerException ? "null" : thrown);
    }
  }

  static void reflect() throws Exception {
    var fields = new Fields();
    for (String name : List.of("CONSTANT", "small", "wide", "unit", "flag", "real", "text")) {
      Field field = Fields.class.getDeclaredField(name);
      for (Object value : new Object[] {(byte) 7, 'c', 1L << 40, true, 0.5, "text", null}) {
        attempt(() -> { field.set(fields, value); return field.get(fields); });
      }
      attempt(() -> { field.setShort(fields, (short) -9); return field.get(fields); });
      attempt(() -> field.getInt(fields));
      attempt(() -> field.getDouble(fields));
      attempt(() -> field.get("another class"));
      attempt(() -> field.get(null));
    }
    IO.println(Circle.class.accessFlags() + " " + Main.class.accessFlags());
  }

  static void useSegments() {
    MemorySegment kept;
    try (Arena arena = Arena.ofShared()) {
      MemorySegment segment = kept = arena.allocate(16, 8);
      segment.set(ValueLayout.JAVA_LONG.withOrder(ByteOrder.BIG_ENDIAN), 0, 0x0102030405060708L);
      segment.setAtIndex(ValueLayout.JAVA_FLOAT, 2, 1.5f);
      segment.set(ValueLayout.JAVA_BOOLEAN, 15, true);
      IO.println(Arrays.toString(segment.toArray(ValueLayout.JAVA_BYTE)));
      IO.println(segment.get(ValueLayout.JAVA_INT_UNALIGNED, 1) + arena.allocateFrom("ok").getString(0));
      attempt(() -> ValueLayout.JAVA_INT.varHandle().getAndAdd(segment, 4L, 1));
      attempt(() -> { segment.asReadOnly().set(ValueLayout.JAVA_INT, 0, 1); return "written"; });
    }
    attempt(() -> kept.get(ValueLayout.JAVA_INT, 0));
    attempt(() -> MemorySegment.ofArray(new int[] {7, 8}).getAtIndex(ValueLayout.JAVA_INT, 1));
  }

  static void runThreads() throws Exception {
    try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
      var results = IntStream.range(0, 20).mapToObj(number -> executor.submit(() -> {
        Thread.sleep(Duration.ofMillis(1));
        return ScopedValue.where(USER, "user " + number)
            .call(() -> USER.get() + " " + Thread.currentThread().isVirtual());
      })).toList();
      IO.println(results.getLast().get() + " " + USER.isBound());
    }
    var queue = new SynchronousQueue<String>();
    Thread thread = Thread.ofPlatform().name("giver").start(() -> attempt(() -> {
      queue.put(Arrays.stream(new Throwable().getStackTrace())
          .map(StackTraceElement::getMethodName).toList().getLast());
      return "";
    }));
    String outermost = queue.take();
    thread.join();
    IO.println(outermost + " " + thread.getState() + " " + Thread.currentThread().getState());
  }

  void main() throws Exception {
    IO.println(greeting);
    for (Object object : new Object[] {
        null, new Circle(2), new Circle(1), new Box(3, new Box(1, Unit.POINT)),
        new Box(1, Unit.LINE), Unit.LINE, new int[2]}) {
      IO.println(describe(object));
    }
    attempt(() -> new Positive(0));
    IO.println(new LinkedHashSet<>(List.of(3, 1, 2)).reversed());
    IO.println(Stream.of(1, 2, 3, 4, 5).gather(Gatherers.windowFixed(2)).toList());
    IO.println(Math.clamp(300, 0, 255) + " " + "ab\u00e9c".indexOf('c', 1, 4) + " " + 2e23);
    reflect();
    useSegments();
    runThreads();
  }
}
