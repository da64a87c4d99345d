package java.lang.reflect;

import dexrt.Conversions;
import dexrt.Memory;
import dexrt.Metadata;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import jdk.internal.misc.Unsafe;

@Patch(Array.class)
final class ArrayPatch {
  private static final int MAX_DIMENSIONS = 255;

  @Replace
  private static Object newArray(Class<?> component, int length) {
    checkComponent(component, 1);
    return Metadata.newArray(component, length);
  }

  @Replace
  private static Object multiNewArray(Class<?> element, int[] lengths) {
    checkComponent(element, lengths.length);
    if (lengths.length == 0) {
      throw new IllegalArgumentException("Wrong number of dimensions");
    }
    return Metadata.newMultiArray(element, lengths);
  }

  private static void checkComponent(Class<?> component, int dimensions) {
    for (; component.isArray(); component = component.getComponentType()) {
      ++dimensions;
    }
    if (component == void.class || dimensions > MAX_DIMENSIONS) {
      throw new IllegalArgumentException();
    }
  }

  @Replace
  public static int getLength(Object array) {
    getComponent(array);
    return Unsafe.getUnsafe().getInt(array, 8L); // abi::Array::length
  }

  @Replace
  public static Object get(Object array, int index) {
    Class<?> component = getComponent(array, index);
    if (array instanceof Object[] references) {
      return references[index];
    }
    return Conversions.fromBits(
        Memory.getBits(array, Memory.getOffset(component, index), Memory.sizeOf(component)),
        component);
  }

  @Replace
  public static void set(Object array, int index, Object value) {
    if (!getComponent(array).isPrimitive()) {
      Class<?> component = getComponent(array, index);
      if (value != null && !component.isInstance(value)) {
        throw new IllegalArgumentException("array element type mismatch");
      }
      ((Object[]) array)[index] = value;
    } else if (value == null) {
      throw new IllegalArgumentException();
    } else {
      setPrimitive(array, index, value);
    }
  }

  private static Object getPrimitive(Object array, int index, Class<?> type) {
    if (!getComponent(array).isPrimitive()) {
      throw new IllegalArgumentException("Argument is not an array of primitive type");
    }
    return widen(get(array, index), type);
  }

  private static void setPrimitive(Object array, int index, Object value) {
    Class<?> component = getComponent(array, index);
    long bits = Conversions.toBits(widen(value, component));
    Memory.putBits(array, Memory.getOffset(component, index), Memory.sizeOf(component), bits);
  }

  private static Object widen(Object value, Class<?> type) {
    Object widened = type.isPrimitive() ? Conversions.widen(value, type) : null;
    if (widened == null) {
      throw new IllegalArgumentException("argument type mismatch");
    }
    return widened;
  }

  private static Class<?> getComponent(Object array) {
    if (!array.getClass().isArray()) {
      throw new IllegalArgumentException("Argument is not an array");
    }
    return array.getClass().getComponentType();
  }

  private static Class<?> getComponent(Object array, int index) {
    if (index < 0 || index >= getLength(array)) {
      throw new ArrayIndexOutOfBoundsException();
    }
    return getComponent(array);
  }

  @Replace
  public static boolean getBoolean(Object array, int index) {
    return (Boolean) getPrimitive(array, index, boolean.class);
  }

  @Replace
  public static void setBoolean(Object array, int index, boolean value) {
    setPrimitive(array, index, value);
  }

  @Replace
  public static byte getByte(Object array, int index) {
    return (Byte) getPrimitive(array, index, byte.class);
  }

  @Replace
  public static void setByte(Object array, int index, byte value) {
    setPrimitive(array, index, value);
  }

  @Replace
  public static char getChar(Object array, int index) {
    return (Character) getPrimitive(array, index, char.class);
  }

  @Replace
  public static void setChar(Object array, int index, char value) {
    setPrimitive(array, index, value);
  }

  @Replace
  public static short getShort(Object array, int index) {
    return (Short) getPrimitive(array, index, short.class);
  }

  @Replace
  public static void setShort(Object array, int index, short value) {
    setPrimitive(array, index, value);
  }

  @Replace
  public static int getInt(Object array, int index) {
    return (Integer) getPrimitive(array, index, int.class);
  }

  @Replace
  public static void setInt(Object array, int index, int value) {
    setPrimitive(array, index, value);
  }

  @Replace
  public static long getLong(Object array, int index) {
    return (Long) getPrimitive(array, index, long.class);
  }

  @Replace
  public static void setLong(Object array, int index, long value) {
    setPrimitive(array, index, value);
  }

  @Replace
  public static float getFloat(Object array, int index) {
    return (Float) getPrimitive(array, index, float.class);
  }

  @Replace
  public static void setFloat(Object array, int index, float value) {
    setPrimitive(array, index, value);
  }

  @Replace
  public static double getDouble(Object array, int index) {
    return (Double) getPrimitive(array, index, double.class);
  }

  @Replace
  public static void setDouble(Object array, int index, double value) {
    setPrimitive(array, index, value);
  }
}
