package dexrt;

import jdk.internal.misc.Unsafe;
import sun.invoke.util.Wrapper;

/** Reads and writes primitives of any size as bits, at a base and an offset as Unsafe has them. */
public final class Memory {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private Memory() {}

  public static int sizeOf(Class<?> type) {
    return type.isPrimitive()
        ? (Wrapper.forPrimitiveType(type).bitWidth() + 7) / 8
        : Unsafe.ARRAY_OBJECT_INDEX_SCALE;
  }

  /** Where an element lies in its array. */
  public static long getOffset(Class<?> component, int index) {
    long size = sizeOf(component);
    long first = size == 8 ? Unsafe.ARRAY_LONG_BASE_OFFSET : Unsafe.ARRAY_INT_BASE_OFFSET;
    return first + index * size;
  }

  /** Extends the sign. The location need not be aligned. */
  public static long getBits(Object base, long offset, int size) {
    return switch (size) {
      case 1 -> UNSAFE.getByte(base, offset);
      case 2 -> UNSAFE.getShort(base, offset);
      case 4 -> UNSAFE.getInt(base, offset);
      default -> UNSAFE.getLong(base, offset);
    };
  }

  public static void putBits(Object base, long offset, int size, long bits) {
    switch (size) {
      case 1 -> UNSAFE.putByte(base, offset, (byte) bits);
      case 2 -> UNSAFE.putShort(base, offset, (short) bits);
      case 4 -> UNSAFE.putInt(base, offset, (int) bits);
      default -> UNSAFE.putLong(base, offset, bits);
    }
  }

  public static long getBitsVolatile(Object base, long offset, int size) {
    return switch (size) {
      case 1 -> UNSAFE.getByteVolatile(base, offset);
      case 2 -> UNSAFE.getShortVolatile(base, offset);
      case 4 -> UNSAFE.getIntVolatile(base, offset);
      default -> UNSAFE.getLongVolatile(base, offset);
    };
  }

  public static boolean compareAndSetBits(
      Object base, long offset, int size, long expected, long bits) {
    return switch (size) {
      case 1 -> UNSAFE.compareAndSetByte(base, offset, (byte) expected, (byte) bits);
      case 2 -> UNSAFE.compareAndSetShort(base, offset, (short) expected, (short) bits);
      case 4 -> UNSAFE.compareAndSetInt(base, offset, (int) expected, (int) bits);
      default -> UNSAFE.compareAndSetLong(base, offset, expected, bits);
    };
  }
}
