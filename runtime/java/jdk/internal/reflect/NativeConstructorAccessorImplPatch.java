package jdk.internal.reflect;

import dexrt.Calls;
import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

@Patch(NativeConstructorAccessorImpl.class)
class NativeConstructorAccessorImplPatch {
  @Alias private Constructor<?> c;

  @Replace
  public Object newInstance(Object[] arguments)
      throws InstantiationException, InvocationTargetException {
    return Calls.construct(c.getDeclaringClass(), c, arguments);
  }
}
