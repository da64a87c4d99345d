package jdk.internal.reflect;

import dexrt.Conversions;
import dexrt.Memory;
import dexrt.Metadata;
import java.lang.reflect.DexMembers;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

/** Reads and writes a field at its offset. The base class supplies the messages. */
final class DexFieldAccessor extends MethodHandleFieldAccessorImpl {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private final Class<?> owner;
  private final Class<?> type;
  private final long offset;
  /** Zero for a reference. */
  private final int size;
  private final boolean isVolatile;

  DexFieldAccessor(Field field, boolean isReadOnly) {
    super(field, null, null, isReadOnly, Modifier.isStatic(field.getModifiers()));
    owner = field.getDeclaringClass();
    type = field.getType();
    offset = Metadata.fieldOffset(DexMembers.addressOf(field));
    size = type.isPrimitive() ? Memory.sizeOf(type) : 0;
    isVolatile = Modifier.isVolatile(field.getModifiers());
  }

  @Override
  public Object get(Object object) {
    if (!isStatic() && !owner.isInstance(Objects.requireNonNull(object))) {
      throw newGetIllegalArgumentException(object);
    }
    Object base = isStatic() ? owner : object;
    return size == 0
        ? UNSAFE.getReferenceVolatile(base, offset)
        : Conversions.fromBits(Memory.getBitsVolatile(base, offset, size), type);
  }

  @Override
  public void set(Object object, Object value) throws IllegalAccessException {
    ensureObj(object);
    if (isReadOnly()) {
      throwFinalFieldIllegalAccessException(value);
    }
    Object stored = size == 0 ? value : Conversions.widen(value, type);
    if (size == 0 ? value != null && !type.isInstance(value) : stored == null) {
      throwSetIllegalArgumentException(value);
    }
    store(object, stored);
  }

  private Object getAs(Object object, Class<?> wanted) {
    Object value = size == 0 ? null : Conversions.widen(get(object), wanted);
    if (value == null) {
      throw newGetIllegalArgumentException(wanted.getName());
    }
    return value;
  }

  private void setPrimitive(Object object, Object value) throws IllegalAccessException {
    Object stored = size == 0 ? null : Conversions.widen(value, type);
    if (stored == null) {
      throwSetIllegalArgumentException(Conversions.unboxedType(value).getName(), value.toString());
    }
    if (!isStatic() && !owner.isInstance(Objects.requireNonNull(object))) {
      throw newSetIllegalArgumentException(object);
    }
    if (isReadOnly()) {
      throwFinalFieldIllegalAccessException(type.getName(), stored.toString());
    }
    store(object, stored);
  }

  private void store(Object object, Object value) {
    Object base = isStatic() ? owner : object;
    if (isVolatile) {
      UNSAFE.storeFence();
    }
    if (size == 0) {
      UNSAFE.putReference(base, offset, value);
    } else {
      Memory.putBits(base, offset, size, Conversions.toBits(value));
    }
    if (isVolatile) {
      UNSAFE.fullFence();
    }
  }

  @Override
  public boolean getBoolean(Object object) {
    return (Boolean) getAs(object, boolean.class);
  }

  @Override
  public void setBoolean(Object object, boolean value) throws IllegalAccessException {
    setPrimitive(object, value);
  }

  @Override
  public byte getByte(Object object) {
    return (Byte) getAs(object, byte.class);
  }

  @Override
  public void setByte(Object object, byte value) throws IllegalAccessException {
    setPrimitive(object, value);
  }

  @Override
  public char getChar(Object object) {
    return (Character) getAs(object, char.class);
  }

  @Override
  public void setChar(Object object, char value) throws IllegalAccessException {
    setPrimitive(object, value);
  }

  @Override
  public short getShort(Object object) {
    return (Short) getAs(object, short.class);
  }

  @Override
  public void setShort(Object object, short value) throws IllegalAccessException {
    setPrimitive(object, value);
  }

  @Override
  public int getInt(Object object) {
    return (Integer) getAs(object, int.class);
  }

  @Override
  public void setInt(Object object, int value) throws IllegalAccessException {
    setPrimitive(object, value);
  }

  @Override
  public long getLong(Object object) {
    return (Long) getAs(object, long.class);
  }

  @Override
  public void setLong(Object object, long value) throws IllegalAccessException {
    setPrimitive(object, value);
  }

  @Override
  public float getFloat(Object object) {
    return (Float) getAs(object, float.class);
  }

  @Override
  public void setFloat(Object object, float value) throws IllegalAccessException {
    setPrimitive(object, value);
  }

  @Override
  public double getDouble(Object object) {
    return (Double) getAs(object, double.class);
  }

  @Override
  public void setDouble(Object object, double value) throws IllegalAccessException {
    setPrimitive(object, value);
  }
}
