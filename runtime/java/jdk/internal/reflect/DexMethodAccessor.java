package jdk.internal.reflect;

import dexrt.Calls;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;

final class DexMethodAccessor extends MethodAccessorImpl {
  private final Method method;

  DexMethodAccessor(Method method) {
    this.method = method;
  }

  @Override
  public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
    Class<?> owner = method.getDeclaringClass();
    if (Modifier.isStatic(method.getModifiers())) {
      // A failure of the initializer is not one of the target.
      Unsafe.getUnsafe().ensureClassInitialized(owner);
    } else if (!owner.isInstance(receiver)) {
      throw new IllegalArgumentException("object of type " + receiver.getClass().getName()
          + " is not an instance of " + owner.getName());
    }
    return Calls.callReflectively(method, receiver, arguments);
  }
}
