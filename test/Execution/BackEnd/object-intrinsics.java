// REQUIRES: core
// RUN: %agree %s %S/Inputs/Edges.java

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import sun.misc.Unsafe;

class Main {
  /** Of every length around a word and a vector, and differing at the first or last place. */
  static List<String> makeStrings() {
    List<String> strings = new ArrayList<>();
    for (String alphabet : new String[] {"abcab", "a\u00e9\u00ff\0", "a\u0100\uffff"}) {
      for (int length : new int[] {0, 1, 3, 4, 5, 11, 12, 13, 16, 31, 32, 33, 70, 130, 300}) {
        String text = alphabet.repeat(length).substring(0, length);
        strings.addAll(List.of(text, text + "y", text + "z", "z" + text));
      }
    }
    return strings;
  }

  static void strings(String a, String b) {
    Edges.noteTruths(a.equals(b), a.equals(new String(b.toCharArray())));
    Edges.note(a.compareTo(b), a.indexOf(b), a.indexOf(b, 2));
    Edges.note(Arrays.mismatch(a.toCharArray(), b.toCharArray()));
  }

  static void string(String text) {
    for (int i = 0; i < text.length(); i++) {
      Edges.note(text.charAt(i));
    }
    Edges.note(text.indexOf('z'), text.indexOf('\u00ff', 5), text.indexOf('\uffff'), text.indexOf(0));
    char[] chars = new char[text.length() + 2];
    text.getChars(0, text.length(), chars, 1);
    Edges.note(Arrays.hashCode(chars), new String(text).hashCode());
    Edges.note(new StringBuilder(text).append('\u0416').append(text).reverse().toString().hashCode());
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    Edges.note(Arrays.hashCode(encoded), new String(encoded, StandardCharsets.UTF_8).hashCode());
    Edges.note(StandardCharsets.US_ASCII.encode(java.nio.CharBuffer.wrap(chars)).hashCode());
  }

  static int guarded(String text, int[] array, int index) {
    int progress = 0;
    try {
      progress += text.charAt(index);
      System.arraycopy(array, index, array, 0, 2);
      progress += array.clone()[0];
      progress += Objects.checkIndex(index, 1);
      return progress + Math.abs(index);
    } catch (IndexOutOfBoundsException e) {
      return -progress;
    }
  }

  static void failures(String nothing, int three) {
    Edges.attempt(() -> "abc".charAt(three));
    Edges.attempt(() -> "\u0100bc".charAt(-three));
    Edges.attempt(() -> nothing.length());
    Edges.attempt(() -> new String(nothing));
    Edges.attempt(() -> "abc".getChars(0, 3, new char[three], 1));
    Edges.attempt(() -> Objects.checkIndex(three, -1));
    Edges.attempt(() -> Objects.checkIndex((long) three, 3L));
    Edges.attempt(() -> System.arraycopy(nothing == null ? null : new int[1], 0, new int[1], 0, 0));
    Edges.attempt(() -> System.arraycopy(new byte[4], three, new byte[4], 0, Integer.MAX_VALUE));
    Edges.attempt(() -> System.arraycopy(new long[4], 0, new long[4], 1 - three, 0));
    Edges.attempt(() -> System.arraycopy(new char[three], three, new char[three], three, 0));
    Edges.attempt(() -> System.arraycopy(nothing, 0, new int[1], 0, 0));
    Edges.attempt(() -> System.arraycopy(new int[2], 0, new int[three], 0, three));
    Edges.attempt(() -> System.arraycopy(new int[three], 0, new long[three], 0, 1));
    Edges.attempt(() -> System.arraycopy(new Object[] {1}, 0, new String[three], 0, 1));
    Edges.attempt(() -> System.arraycopy(new Object[] {""}, 0, new String[three], 0, 1));
  }

  static Object[] copy(Object[] array) {
    return array.clone();
  }

  static void objects() {
    Object[] samples = {null, "", 1, new int[0], new String[] {"a"}, new ArrayList<>()};
    Class<?>[] types = {int.class, Object.class, Number.class, List.class, Object[].class};
    for (Object sample : samples) {
      for (Class<?> type : types) {
        Edges.noteTruths(type.isInstance(sample), sample != null && sample.getClass() == type);
      }
    }
    Object held = new Object();
    WeakReference<Object> weak = new WeakReference<>(held);
    System.gc();
    Edges.noteTruths(weak.get() != null, System.identityHashCode(null) == 0);
    Reference.reachabilityFence(held);
    Edges.noteTruths(samples.hashCode() == System.identityHashCode(samples));
    Edges.report("objects");
    System.out.println(copy(new String[] {"a"}).getClass() + " " + Thread.currentThread().getName());
    System.out.println(Arrays.toString(Edges.LONGS.clone()));
  }

  static void atomics() {
    AtomicInteger small = new AtomicInteger(Integer.MAX_VALUE);
    Edges.note(small.getAndAdd(2), small.getAndSet(-5), small.compareAndExchange(-5, 6));
    Edges.note(small.compareAndExchange(-5, 7), small.compareAndSet(6, 8) ? 1 : 0, small.get());
    AtomicLong large = new AtomicLong(1L << 40);
    Edges.note(large.getAndAdd(-1L << 33), large.getAndSet(3), large.compareAndSet(4, 5) ? 1 : 0);
    AtomicReference<String> text = new AtomicReference<>();
    Edges.noteTruths(text.compareAndSet(null, "a"), text.compareAndSet(null, "b"));
    Edges.report("atomics " + text.getAndSet("c") + text.getAcquire());
  }

  static void memory() throws ReflectiveOperationException {
    var field = Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    Unsafe unsafe = (Unsafe) field.get(null);
    long[] words = {-1, -1, -1};
    long at = Unsafe.ARRAY_LONG_BASE_OFFSET;
    unsafe.putByteVolatile(words, at, (byte) 0x80);
    unsafe.putShortVolatile(words, at + 2, (short) 0x8001);
    unsafe.putFloatVolatile(words, at + 4, 1.5f);
    unsafe.putDouble(words, at + 8, 0.1);
    unsafe.putOrderedInt(words, at + 16, 7);
    unsafe.storeFence();
    unsafe.fullFence();
    unsafe.loadFence();
    Edges.note(words);
    Edges.note(unsafe.getByte(words, at), unsafe.getCharVolatile(words, at + 2));
    Edges.note(unsafe.getShort(words, at + 2), unsafe.getLong(words, at + 1));
    Edges.noteTruths(unsafe.getBoolean(words, at), unsafe.compareAndSwapInt(words, at + 16, 7, 9));
    long address = unsafe.allocateMemory(16);
    unsafe.putLong(address + 8, words[2]);
    Edges.note(unsafe.getInt(address + 8), unsafe.getAndAddLong(null, address + 8, 1));
    unsafe.freeMemory(address);
    Edges.report("memory");
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    List<String> strings = makeStrings();
    for (String a : strings) {
      string(a);
      for (String b : strings) {
        strings(a, b);
      }
      Edges.report("string of " + a.length());
    }
    for (int index = -1; index < 5; index++) {
      System.out.println(guarded("abcd", new int[] {10, 20, 30}, index));
    }
    failures(null, 3);
    objects();
    atomics();
    memory();
  }
}
