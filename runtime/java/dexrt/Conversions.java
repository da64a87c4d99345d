package dexrt;

import sun.invoke.util.Wrapper;

/** Conversions between boxed primitives. */
public final class Conversions {
  private Conversions() {}

  /** The primitive type of a box; null for any other value. */
  public static Class<?> unboxedType(Object value) {
    return value instanceof Integer ? int.class
        : value instanceof Long ? long.class
        : value instanceof Boolean ? boolean.class
        : value instanceof Double ? double.class
        : value instanceof Character ? char.class
        : value instanceof Float ? float.class
        : value instanceof Byte ? byte.class
        : value instanceof Short ? short.class
        : null;
  }

  /** The value in the box of a primitive type, or null unless it widens to that (JLS 5.1.2). */
  public static Object widen(Object value, Class<?> type) {
    Class<?> source = unboxedType(value);
    if (source == type) {
      return value;
    }
    if (source == null || source == boolean.class || type == char.class
        || getRank(source) >= getRank(type)) {
      return null;
    }
    return Wrapper.forPrimitiveType(type).wrap(value);
  }

  /** The bits of a boxed primitive, as memory would hold them. */
  public static long toBits(Object value) {
    return value instanceof Float single ? Float.floatToRawIntBits(single)
        : value instanceof Double wide ? Double.doubleToRawLongBits(wide)
        : value instanceof Number number ? number.longValue()
        : value instanceof Character unit ? unit
        : (Boolean) value ? 1 : 0;
  }

  /** Boxes the low bits. */
  public static Object fromBits(long bits, Class<?> type) {
    // Without the casts, the operator would promote every number to a double.
    return type == int.class ? (Object) (int) bits
        : type == boolean.class ? (Object) ((byte) bits != 0)
        : type == double.class ? (Object) Double.longBitsToDouble(bits)
        : type == float.class ? (Object) Float.intBitsToFloat((int) bits)
        : type == char.class ? (Object) (char) bits
        : type == byte.class ? (Object) (byte) bits
        : type == short.class ? (Object) (short) bits
        : (Object) bits;
  }

  /** A number widens to the types of a higher rank. */
  private static int getRank(Class<?> type) {
    return "ZBSIJFD".indexOf(
        type == char.class ? 'S' : Wrapper.forPrimitiveType(type).basicTypeChar());
  }
}
