package jdk.internal.reflect;

import dexrt.Calls;
import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;

@Patch(NativeMethodAccessorImpl.class)
class NativeMethodAccessorImplPatch {
  @Alias private Method method;

  @Replace
  public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
    if (Modifier.isStatic(method.getModifiers())) {
      // A failure of the initializer is not one of the target.
      Unsafe.getUnsafe().ensureClassInitialized(method.getDeclaringClass());
    } else if (!method.getDeclaringClass().isAssignableFrom(receiver.getClass())) {
      throw new IllegalArgumentException("object is not an instance of declaring class");
    }
    return Calls.callReflectively(method, receiver, arguments);
  }
}
