// Variable handles, method handles and Unsafe.
// REQUIRES: core
// RUN: %agree --levels=02 %s

import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.reflect.Field;
import java.nio.*;
import java.util.*;
import sun.misc.Unsafe;

class Main {
  static final Lookup LOOKUP = lookup();
  static String shared = "old";

  final int fixed = 1;
  boolean flag;
  byte tiny = 100;
  char letter = 'a';
  long wide;
  float single = 1;
  Object link;

  public static void main(String[] arguments) throws Throwable {
    fields();
    arrays();
    methods();
    combinators();
    unsafe();
  }

  static void fields() throws Throwable {
    var main = new Main();
    VarHandle wide = LOOKUP.findVarHandle(Main.class, "wide", long.class);
    VarHandle tiny = LOOKUP.findVarHandle(Main.class, "tiny", byte.class);
    VarHandle flag = LOOKUP.findVarHandle(Main.class, "flag", boolean.class);
    VarHandle single = LOOKUP.findVarHandle(Main.class, "single", float.class);
    VarHandle letter = LOOKUP.unreflectVarHandle(Main.class.getDeclaredField("letter"));
    VarHandle fixed = LOOKUP.findVarHandle(Main.class, "fixed", int.class);
    VarHandle text = LOOKUP.findStaticVarHandle(Main.class, "shared", String.class);
    show("long", () -> List.of(wide.compareAndSet(main, 0, 5), wide.compareAndSet(main, 0L, 6L),
        (long) wide.getAndAdd(main, 1L << 40), wide.compareAndExchange(main, 1L, 2L),
        wide.getAndBitwiseXor(main, -1L), (double) wide.getAcquire(main)));
    show("byte", () -> List.of(tiny.getAndAdd(main, (byte) 100), tiny.get(main), main.flag));
    show("boolean", () -> List.of(flag.getAndBitwiseOr(main, true), flag.getVolatile(main)));
    show("float", () -> List.of(single.getAndAdd(main, 0.5f), single.getAndSet(main, -0f),
        single.compareAndSet(main, 0f, 1f)));
    show("char", () -> List.of(letter.getAndAdd(main, '\1'), (int) letter.get(main)));
    show("static", () -> List.of(text.compareAndSet("old", "new"), text.getAndSet("last"), shared));
    show("types", () -> List.of(wide, text.accessModeType(VarHandle.AccessMode.GET_AND_SET),
        fixed.isAccessModeSupported(VarHandle.AccessMode.SET)));
    show("final", () -> fixed.getAndSet(main, 2));
    show("no addition", () -> text.getAndAdd("x"));
    show("null", () -> wide.get((Main) null));
    show("receiver", () -> wide.get((Object) "text"));
    show("narrowing", () -> (int) wide.get(main));
    show("value", () -> text.getAndSet((Object) 1));
    show("exact", () -> wide.withInvokeExactBehavior().get(main));
    show("absent", () -> LOOKUP.findVarHandle(Main.class, "wide", int.class));
    show("private", () -> LOOKUP.findVarHandle(String.class, "hash", int.class));
  }

  static void arrays() {
    VarHandle objects = arrayElementVarHandle(Object[].class);
    VarHandle shorts = arrayElementVarHandle(short[].class);
    VarHandle big = byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    VarHandle buffered = byteBufferViewVarHandle(double[].class, ByteOrder.BIG_ENDIAN);
    short[] numbers = {1, -2, 3};
    byte[] bytes = {1, 2, 3, 4, -5, 6, 7, 8, 9};
    show("short", () -> new Object[] {shorts.getAndAdd(numbers, 1, (short) -3), numbers});
    show("bounds", () -> shorts.get(numbers, 3));
    show("store", () -> objects.getAndSet(new String[1], 0, 1));
    show("view", () -> new Object[] {big.get(bytes, 1), big.getAndAdd(bytes, 4, 255), bytes});
    show("misaligned", () -> big.getVolatile(bytes, 1));
    show("past the end", () -> big.get(bytes, 6));
    for (ByteBuffer buffer : List.of(ByteBuffer.allocate(20).position(3).slice(),
        ByteBuffer.allocateDirect(20), ByteBuffer.allocate(20).asReadOnlyBuffer())) {
      show("buffer", () -> {
        buffered.set(buffer, 2, Math.PI);
        return List.of(buffer.getDouble(2), buffered.get(buffer, 2));
      });
    }
  }

  static void methods() throws Throwable {
    MethodHandle max = LOOKUP.findStatic(Math.class, "max", methodType(long.class, long.class, long.class));
    MethodHandle size = LOOKUP.findVirtual(List.class, "size", methodType(int.class));
    MethodHandle format = LOOKUP.unreflect(String.class.getMethod("format", String.class, Object[].class));
    show("exact", () -> (long) max.invokeExact(1L, 2L));
    show("inexact", () -> (long) max.invokeExact(1, 2));
    show("converted", () -> max.invoke('a', (Object) 2));
    show("interface", () -> size.invoke(new ArrayList<>(List.of(1, 2))));
    show("null", () -> size.invoke(null));
    show("varargs", () -> List.of(format.invoke("%s %s", 1, 2.0), format.invokeWithArguments("none")));
    show("constructor", () ->
        LOOKUP.findConstructor(StringBuilder.class, methodType(void.class, String.class)).invoke("made"));
    show("special", () -> LOOKUP.findSpecial(Object.class, "equals",
        methodType(boolean.class, Object.class), Main.class).invoke(new Main(), null));
    show("bound", () -> LOOKUP.bind("abc", "charAt", methodType(char.class, int.class)).invoke(1));
    show("thrown", () -> LOOKUP.bind("abc", "charAt", methodType(char.class, int.class)).invoke(3));
    show("accessors", () -> {
      var main = new Main();
      LOOKUP.findSetter(Main.class, "link", Object.class).invoke(main, 4);
      return LOOKUP.findGetter(Main.class, "link", Object.class).invoke(main);
    });
    show("absent", () -> LOOKUP.findStatic(Main.class, "none", methodType(void.class)));
    show("not static", () -> LOOKUP.findStatic(String.class, "length", methodType(int.class)));
  }

  static void combinators() throws Throwable {
    MethodHandle concat = LOOKUP.findVirtual(String.class, "concat", methodType(String.class, String.class));
    MethodHandle upper = LOOKUP.findVirtual(String.class, "toUpperCase", methodType(String.class));
    MethodHandle empty = LOOKUP.findVirtual(String.class, "isEmpty", methodType(boolean.class));
    show("insert", () -> insertArguments(concat, 1, "!").invoke("a"));
    show("drop", () -> dropArguments(concat, 1, int.class).invoke("a", 0, "b"));
    show("permute", () -> permuteArguments(concat, concat.type(), 1, 0).invoke("a", "b"));
    show("filter", () -> filterArguments(concat, 0, upper, upper).invoke("a", "b"));
    show("result", () -> filterReturnValue(concat, empty).invoke("", ""));
    show("fold", () -> foldArguments(concat, upper).invoke("a"));
    show("collect", () -> collectArguments(concat, 1, concat).invoke("a", "b", "c"));
    show("guard", () -> guardWithTest(empty, identity(String.class), upper).invoke("a"));
    show("catch", () -> catchException(upper, NullPointerException.class,
        dropArguments(constant(String.class, "caught"), 0, Exception.class)).invoke(null));
    show("throw", () -> throwException(int.class, Error.class).invoke(new Error()));
    show("spread", () -> concat.asSpreader(String[].class, 2).invoke(new String[] {"a", "b"}));
    show("collector", () -> identity(int[].class).asCollector(int[].class, 2).invoke(1, 2));
    show("cast", () -> explicitCastArguments(identity(byte.class), methodType(int.class, double.class))
        .invoke(300.5));
    show("element", () -> arrayElementGetter(int[].class).invoke(new int[] {7}, 0));
    show("array", () -> arrayLength(long[].class).invoke(arrayConstructor(long[].class).invoke(3)));
    show("invoker", () -> List.of(invoker(upper.type()).invoke(upper, "a"), zero(char.class).type()));
  }

  static void unsafe() throws Throwable {
    Field field = Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    var unsafe = (Unsafe) field.get(null);
    show("field", () -> {
      var main = (Main) unsafe.allocateInstance(Main.class);
      long offset = unsafe.objectFieldOffset(Main.class.getDeclaredField("link"));
      return List.of(main.tiny, unsafe.compareAndSwapObject(main, offset, null, "set"), main.link);
    });
    show("static", () -> {
      Field text = Main.class.getDeclaredField("shared");
      unsafe.putObjectVolatile(unsafe.staticFieldBase(text), unsafe.staticFieldOffset(text), "put");
      return shared;
    });
    for (Class<?> type : List.of(byte[].class, char[].class, int[].class, long[].class)) {
      show("array", () -> {
        Object array = java.lang.reflect.Array.newInstance(type.getComponentType(), 3);
        int scale = unsafe.arrayIndexScale(type);
        unsafe.setMemory(array, unsafe.arrayBaseOffset(type) + scale, scale, (byte) 1);
        return java.lang.reflect.Array.getLong(array, 1);
      });
    }
    show("memory", () -> {
      long address = unsafe.reallocateMemory(unsafe.allocateMemory(1), 16);
      unsafe.putLong(address + 1, 0x0102030405060708L);
      var copy = new byte[3];
      unsafe.copyMemory(null, address + 2, copy, Unsafe.ARRAY_BYTE_BASE_OFFSET, 3);
      unsafe.freeMemory(address);
      return copy;
    });
    show("abstract", () -> unsafe.allocateInstance(Number.class));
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
