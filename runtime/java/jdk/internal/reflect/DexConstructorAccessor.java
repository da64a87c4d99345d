package jdk.internal.reflect;

import dexrt.Calls;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import jdk.internal.misc.Unsafe;

/** Makes an instance of a class, and runs a constructor of it or of a superclass. */
final class DexConstructorAccessor extends ConstructorAccessorImpl {
  private final Class<?> type;
  private final Constructor<?> constructor;

  DexConstructorAccessor(Class<?> type, Constructor<?> constructor) {
    this.type = type;
    this.constructor = constructor;
  }

  @Override
  public Object newInstance(Object[] arguments)
      throws InstantiationException, InvocationTargetException {
    Object instance = Unsafe.getUnsafe().allocateInstance(type);
    Calls.callReflectively(constructor, instance, arguments);
    return instance;
  }
}
