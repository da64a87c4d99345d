package dexrt;

import java.lang.reflect.DexMembers;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Calls methods with boxed arguments. */
public final class Calls {
  public static final Object[] NO_ARGUMENTS = {};

  private Calls() {}

  /**
   * Calls a method and boxes its result. Nothing is checked: each primitive needs its exact box.
   *
   * @param selects whether to call as Java would, initializing the class of a static method and
   *     looking for an override of any other
   */
  public static native Object call(int method, boolean selects, Object receiver, Object[] arguments)
      throws Throwable;

  /** The same for a primitive result, which Java boxes faster than the runtime does. */
  private static native long callForBits(
      int method, boolean selects, Object receiver, Object[] arguments) throws Throwable;

  /** Calls as Method.invoke does. */
  public static Object callReflectively(Executable target, Object receiver, Object[] arguments)
      throws InvocationTargetException {
    Object[] checked = checkArguments(target, arguments);
    int address = DexMembers.addressOf(target);
    Class<?> result = target instanceof Method method ? method.getReturnType() : void.class;
    try {
      return result != void.class && result.isPrimitive()
          ? Conversions.fromBits(callForBits(address, true, receiver, checked), result)
          : call(address, target instanceof Method, receiver, checked);
    } catch (Throwable thrown) {
      throw new InvocationTargetException(thrown);
    }
  }

  /** The arguments as {@link #call} needs them. */
  public static Object[] checkArguments(Executable target, Object[] arguments) {
    Class<?>[] types = DexMembers.parameterTypesOf(target);
    int count = arguments == null ? 0 : arguments.length;
    if (count != types.length) {
      throw new IllegalArgumentException(
          "wrong number of arguments: " + count + " expected: " + types.length);
    }
    // The copy cannot change between the checks and the call.
    Object[] checked = types.length == 0 ? NO_ARGUMENTS : new Object[types.length];
    for (int index = 0; index < types.length; ++index) {
      Class<?> type = types[index];
      Object value = arguments[index];
      if (value == null && type.isPrimitive()) {
        throw new IllegalArgumentException();
      }
      checked[index] = type.isPrimitive() ? Conversions.widen(value, type) : value;
      if (value != null
          && (type.isPrimitive() ? checked[index] == null : !type.isInstance(value))) {
        throw new IllegalArgumentException("argument type mismatch");
      }
    }
    return checked;
  }
}
