package dexrt;

import java.lang.reflect.Constructor;
import java.lang.reflect.DexMembers;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import jdk.internal.misc.Unsafe;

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

  /** Calls as Method.invoke does. */
  public static Object callReflectively(Executable target, Object receiver, Object[] arguments)
      throws InvocationTargetException {
    Object[] checked = checkArguments(target, arguments);
    try {
      return call(DexMembers.addressOf(target), target instanceof Method, receiver, checked);
    } catch (Throwable thrown) {
      throw new InvocationTargetException(thrown);
    }
  }

  /** Makes an instance of a class, and runs a constructor of it or of a superclass. */
  public static Object construct(Class<?> type, Constructor<?> constructor, Object[] arguments)
      throws InstantiationException, InvocationTargetException {
    Object instance = Unsafe.getUnsafe().allocateInstance(type);
    callReflectively(constructor, instance, arguments);
    return instance;
  }

  /** The arguments as {@link #call} needs them. */
  public static Object[] checkArguments(Executable target, Object[] arguments) {
    Class<?>[] types = DexMembers.parameterTypesOf(target);
    // The copy cannot change between the checks and the call.
    var checked = new Object[arguments == null ? 0 : arguments.length];
    if (checked.length != types.length) {
      throw new IllegalArgumentException("wrong number of arguments");
    }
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
