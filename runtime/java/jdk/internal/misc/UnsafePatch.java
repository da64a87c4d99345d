package jdk.internal.misc;

import dexrt.Host;
import dexrt.Metadata;
import dexrt.Unsupported;
import dexrt.patch.Alias;
import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.DexMembers;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.security.ProtectionDomain;

/** The layout of arrays is that of ABI/Objects.h. */
@Patch(Unsafe.class)
final class UnsafePatch {
  @Replace static final long ARRAY_BOOLEAN_BASE_OFFSET = 12;
  @Replace static final int ARRAY_BOOLEAN_INDEX_SCALE = 1;
  @Replace static final long ARRAY_BYTE_BASE_OFFSET = 12;
  @Replace static final int ARRAY_BYTE_INDEX_SCALE = 1;
  @Replace static final long ARRAY_SHORT_BASE_OFFSET = 12;
  @Replace static final int ARRAY_SHORT_INDEX_SCALE = 2;
  @Replace static final long ARRAY_CHAR_BASE_OFFSET = 12;
  @Replace static final int ARRAY_CHAR_INDEX_SCALE = 2;
  @Replace static final long ARRAY_INT_BASE_OFFSET = 12;
  @Replace static final int ARRAY_INT_INDEX_SCALE = 4;
  @Replace static final long ARRAY_LONG_BASE_OFFSET = 16;
  @Replace static final int ARRAY_LONG_INDEX_SCALE = 8;
  @Replace static final long ARRAY_FLOAT_BASE_OFFSET = 12;
  @Replace static final int ARRAY_FLOAT_INDEX_SCALE = 4;
  @Replace static final long ARRAY_DOUBLE_BASE_OFFSET = 16;
  @Replace static final int ARRAY_DOUBLE_INDEX_SCALE = 8;
  @Replace static final long ARRAY_OBJECT_BASE_OFFSET = 12;
  @Replace static final int ARRAY_OBJECT_INDEX_SCALE = 4;
  @Replace static final int ADDRESS_SIZE = 8;

  @Alias private static Unsafe theUnsafe;

  @Initializer
  static void initialize() {
    theUnsafe = (Unsafe) (Object) new UnsafePatch();
  }

  @Replace
  public int pageSize() {
    return Host.pageSize();
  }

  @Replace
  private long objectFieldOffset0(Field field) {
    return getOffset(field, false);
  }

  @Replace
  private long staticFieldOffset0(Field field) {
    return getOffset(field, true);
  }

  @Replace
  private Object staticFieldBase0(Field field) {
    getOffset(field, true);
    return field.getDeclaringClass();
  }

  private static long getOffset(Field field, boolean isStatic) {
    if (Modifier.isStatic(field.getModifiers()) != isStatic) {
      throw new IllegalArgumentException();
    }
    return Metadata.fieldOffset(DexMembers.addressOf(field));
  }

  @Replace
  public Class<?> defineClass0(String name, byte[] bytes, int offset, int length,
      ClassLoader loader, ProtectionDomain domain) {
    throw Unsupported.definingClass(name);
  }

  // Both targets allow any plain access to be unaligned.

  @Replace
  public long getLongUnaligned(Object base, long offset) {
    return theUnsafe.getLong(base, offset);
  }

  @Replace
  public void putLongUnaligned(Object base, long offset, long value) {
    theUnsafe.putLong(base, offset, value);
  }

  @Replace
  public int getIntUnaligned(Object base, long offset) {
    return theUnsafe.getInt(base, offset);
  }

  @Replace
  public void putIntUnaligned(Object base, long offset, int value) {
    theUnsafe.putInt(base, offset, value);
  }

  @Replace
  public short getShortUnaligned(Object base, long offset) {
    return theUnsafe.getShort(base, offset);
  }

  @Replace
  public void putShortUnaligned(Object base, long offset, short value) {
    theUnsafe.putShort(base, offset, value);
  }

  @Replace
  public char getCharUnaligned(Object base, long offset) {
    return theUnsafe.getChar(base, offset);
  }

  @Replace
  public void putCharUnaligned(Object base, long offset, char value) {
    theUnsafe.putChar(base, offset, value);
  }

  // For the views of byte arrays that the builder lowers.

  public float getFloatUnaligned(Object base, long offset, boolean isBigEndian) {
    return Float.intBitsToFloat(theUnsafe.getIntUnaligned(base, offset, isBigEndian));
  }

  public void putFloatUnaligned(Object base, long offset, float value, boolean isBigEndian) {
    theUnsafe.putIntUnaligned(base, offset, Float.floatToRawIntBits(value), isBigEndian);
  }

  public double getDoubleUnaligned(Object base, long offset, boolean isBigEndian) {
    return Double.longBitsToDouble(theUnsafe.getLongUnaligned(base, offset, isBigEndian));
  }

  public void putDoubleUnaligned(Object base, long offset, double value, boolean isBigEndian) {
    theUnsafe.putLongUnaligned(base, offset, Double.doubleToRawLongBits(value), isBigEndian);
  }
}
