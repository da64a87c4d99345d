// Classes, members, annotations, proxies and serialization.
// REQUIRES: core
// RUN: %agree --levels=02 %s

import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.Supplier;

class Main {
  enum Color { RED, GREEN { @Override public String toString() { return "green"; } } }

  @Inherited
  @Retention(RetentionPolicy.RUNTIME)
  @interface Mark {
    int number() default -7;
    long wide() default Long.MIN_VALUE;
    char letter() default 'x';
    boolean flag() default true;
    float single() default -1.5f;
    double precise() default 1e300;
    byte[] bytes() default {-1, 2};
    String[] texts() default {};
    Class<?> type() default int[].class;
    Color color() default Color.RED;
    Tag tag() default @Tag("preset");
  }

  @Repeatable(Tags.class)
  @Retention(RetentionPolicy.RUNTIME)
  @interface Tag { String value(); }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Tags { Tag[] value(); }

  @Mark(number = 3, texts = {"a", "\u20ac\0"}, color = Color.GREEN, type = void.class)
  abstract static class Base<T extends Comparable<T>> implements Supplier<List<? super T>> {
    @Tag("one") @Tag("two") protected volatile Map<String, T[]> table;
    private static final long CONSTANT = 5;

    Base(@Tag("first") int first, String... rest) throws IOException {}

    abstract <E extends Exception> T pick(T a, @Deprecated T b) throws E;
  }

  static class Derived extends Base<String> {
    public short small = -3;
    static double shared = 2.5;

    private Derived() throws IOException { super(0); }

    @Override String pick(String a, String b) { return a + b; }
    @Override public List<Object> get() { throw new IllegalStateException(); }

    private static String mix(byte b, char c, long j, float f, double d, boolean z, int[] a) {
      return "" + b + c + j + f + d + z + a.length;
    }
  }

  sealed interface Shape extends Serializable permits Point {}

  record Point(@Tag("y") int y, List<String> labels) implements Shape {}

  class Inner {}

  static class Broken {
    static int value = Integer.parseInt("none");
    static void run() {}
  }

  interface Service {
    double sum(byte b, String s, long j, float f, int i, double d, char c, short h, Object o);
    void fail(Throwable thrown) throws IOException;
    default String greet(String name) { return "hello " + name; }
  }

  static class Plain { int kept = 1; }

  static class Saved extends Plain implements Serializable {
    private static final long serialVersionUID = 1;
    final Object[] parts = {Color.GREEN, new Point(2, List.of("p")), new TreeMap<>(Map.of(1, 2L))};
    transient int lost = 4;
  }

  public static void main(String[] arguments) {
    classes();
    members();
    annotations();
    arrays();
    proxies();
    serialization();
  }

  static void classes() {
    class Local {}
    Object anonymous = new Object() {};
    for (Class<?> type : List.of(Main.class, Base.class, Derived.class, Inner.class, Local.class,
        anonymous.getClass(), Color.class, Color.GREEN.getClass(), Mark.class, Shape.class,
        Point.class, Base[][].class, int.class, void.class, long[].class, Map.Entry.class)) {
      show(type.getName(), () -> new Object[] {type.toGenericString(), type.getSimpleName(),
          type.getCanonicalName(), type.getModifiers(), type.getGenericSuperclass(),
          type.getGenericInterfaces(), type.getDeclaringClass(), type.getEnclosingClass(),
          type.getEnclosingMethod(), type.getNestHost(), type.isAnonymousClass(),
          type.isLocalClass(), type.isMemberClass(), type.isEnum(), type.isRecord(),
          type.getPermittedSubclasses(), type.getComponentType(), type.descriptorString(),
          type.getPackage(), type.getModule().getName(), type.getClassLoader() == null});
    }
    show("declared", () -> sorted(Main.class.getDeclaredClasses()));
    show("nest", () -> sorted(Local.class.getNestMembers()));
    for (String name : List.of("Main$Inner", "[[I", "[LMain;", "int", "[V", "java/lang/String",
        "[Lnone;", "[", "", "[LMain", "Main$Broken", "Main$Broken")) {
      show("forName " + name, () -> Class.forName(name));
    }
    show("boot loader", () -> Class.forName("Main", false, null));
    show("child loader", () -> Class.forName("Main", false, new ClassLoader() {}));
    show("loadClass", () -> Main.class.getClassLoader().loadClass("java.util.BitSet"));
    show("context", () ->
        Thread.currentThread().getContextClassLoader() == ClassLoader.getSystemClassLoader());
    show("enum", () -> List.of(Color.valueOf("GREEN"), EnumSet.allOf(Color.class)));
    show("components", () -> Arrays.stream(Point.class.getRecordComponents())
        .map(c -> List.of(c, c.getGenericType(), c.getAccessor(), List.of(c.getAnnotations())))
        .toList());
  }

  static void members() {
    for (Class<?> type : List.of(Base.class, Derived.class, Point.class, Inner.class)) {
      show("fields", () -> sorted(Arrays.stream(type.getDeclaredFields())
          .map(Field::toGenericString).toArray()));
      show("methods", () -> sorted(Arrays.stream(type.getDeclaredMethods())
          .map(Method::toGenericString).toArray()));
      show("constructors", () -> sorted(type.getDeclaredConstructors()));
    }
    show("inherited", () -> sorted(Derived.class.getMethods()));
    show("parameters", () -> Point.class.getDeclaredConstructors()[0].getParameters());

    Method mix = find(Derived.class, "mix");
    show("widening", () -> mix.invoke(null, (byte) -1, 'c', -2, 'a', 3L, true, new int[4]));
    show("narrowing", () -> mix.invoke(null, 1, 'c', 2, 3f, 4d, true, new int[0]));
    show("null", () -> mix.invoke(null, null, 'c', 2, 3f, 4d, true, new int[0]));
    show("count", () -> mix.invoke(null));
    show("virtual", () -> find(Base.class, "pick").invoke(new Derived(), "a", "b"));
    show("receiver", () -> find(Base.class, "pick").invoke("text", "a", "b"));
    show("no receiver", () -> find(Base.class, "pick").invoke(null, "a", "b"));
    show("target", () -> find(Supplier.class, "get").invoke(new Derived()));
    show("initializer", () -> find(Broken.class, "run").invoke(null));
    show("private", () -> find(String.class, "checkIndex").invoke(null, 0, 1));
    show("abstract", () -> Base.class.getDeclaredConstructors()[0].newInstance(1, null));
    show("construct", () -> Derived.class.getDeclaredConstructor().newInstance().small);
    show("caller", () -> Class.class.getMethod("forName", String.class).invoke(null, "Main"));
    show("often", () -> {
      long sum = 0;
      for (int count = 0; count < 1000; ++count) {
        sum += (Long) Math.class.getMethod("abs", long.class).invoke(null, -count);
      }
      return sum;
    });
    show("field", () -> {
      var derived = new Derived();
      Derived.class.getField("small").setByte(derived, (byte) -9);
      Derived.class.getDeclaredField("shared").set(null, 7);
      return List.of(Derived.class.getField("small").getLong(derived), Derived.shared);
    });
    show("constant", () -> {
      Field field = Base.class.getDeclaredField("CONSTANT");
      field.setAccessible(true);
      field.setLong(null, field.getLong(null) + 1);
      return null;
    });
  }

  static void annotations() {
    Mark mark = Derived.class.getAnnotation(Mark.class);
    show("mark", () -> new Object[] {mark.number(), mark.wide(), mark.letter(), mark.flag(),
        mark.single(), mark.precise(), mark.bytes(), mark.texts()[1].chars().sum(), mark.type(),
        mark.color(), mark.tag(), mark.equals(Base.class.getAnnotations()[0])});
    show("declared", Derived.class::getDeclaredAnnotations);
    show("repeated", () -> Base.class.getDeclaredField("table").getAnnotationsByType(Tag.class));
    show("parameter", () -> Base.class.getDeclaredConstructors()[0].getParameterAnnotations());
    show("second", () -> find(Base.class, "pick").getParameterAnnotations()[1].length);
    show("default", () -> find(Mark.class, "tag").getDefaultValue());
    show("library", Runnable.class::getAnnotations);
    show("annotated", () -> find(Base.class, "pick").getAnnotatedReturnType());
  }

  static void arrays() {
    show("multi", () -> Array.newInstance(char[].class, 2, 1));
    show("negative", () -> Array.newInstance(int.class, 0, -1));
    show("void", () -> Array.newInstance(void.class, 1));
    show("get", () -> List.of(Array.get(new short[] {-2}, 0), Array.getDouble(new char[] {'a'}, 0),
        Array.getBoolean(new boolean[] {true}, 0), Array.getLength(new long[3])));
    show("narrow", () -> Array.getInt(new long[1], 0));
    show("bounds", () -> Array.get(new float[1], 1));
    show("not an array", () -> Array.getLength("text"));
    for (Object array : List.of(new double[2], new byte[2], new Number[2], new String[2])) {
      show("set", () -> {
        Array.set(array, 1, (short) -4);
        return array;
      });
    }
  }

  static void proxies() {
    InvocationHandler handler = (proxy, method, values) -> switch (method.getName()) {
      case "sum" -> (double) Arrays.toString(values).hashCode();
      case "fail" -> throw (Throwable) values[0];
      case "greet" -> InvocationHandler.invokeDefault(proxy, method, values) + "!";
      case "toString" -> method.getDeclaringClass() + " " + values;
      case "compareTo" -> "wrong type";
      default -> null;
    };
    var service = (Service) Proxy.newProxyInstance(
        Main.class.getClassLoader(), new Class<?>[] {Service.class, Comparable.class}, handler);
    show("sum", () -> service.sum((byte) -1, "s", 1L << 40, 2f, -3, 4d, 'c', (short) -5, null));
    show("default", () -> service.greet("you"));
    show("toString", service::toString);
    show("null result", service::hashCode);
    show("wrong result", () -> find(Comparable.class, "compareTo").invoke(service, 1));
    for (Throwable thrown : List.of(new EOFException(), new Exception(), new Error())) {
      show("fail", () -> {
        service.fail(thrown);
        return null;
      });
    }
    show("class", () -> new Object[] {Proxy.isProxyClass(service.getClass()),
        Proxy.getInvocationHandler(service) == handler, service.getClass().getInterfaces(),
        service.getClass().getSuperclass(), service instanceof Comparable});
    show("not an interface", () -> Proxy.newProxyInstance(null, new Class<?>[] {Main.class}, handler));
  }

  static void serialization() {
    show("round trip", () -> {
      var original = new Saved();
      original.kept = 9;
      var bytes = new ByteArrayOutputStream();
      try (var out = new ObjectOutputStream(bytes)) {
        out.writeObject(original);
      }
      var copy = (Saved)
          new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
      return new Object[] {copy.kept, copy.lost, copy.parts, Arrays.hashCode(bytes.toByteArray())};
    });
  }

  static Method find(Class<?> type, String name) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(method -> method.getName().equals(name)).findFirst().orElseThrow();
  }

  /** Dex does not keep the order of the source. */
  static List<String> sorted(Object[] values) {
    return Arrays.stream(values).map(String::valueOf).sorted().toList();
  }

  /** Prints a result, or what was thrown in its place. */
  static void show(String label, Action action) {
    try {
      String text = Arrays.deepToString(new Object[] {action.run()});
      System.out.println(label + ": " + text.substring(1, text.length() - 1));
    } catch (Throwable thrown) {
      System.out.println(label + " throws " + thrown.getClass().getName());
    }
  }

  interface Action {
    Object run() throws Throwable;
  }
}
