package java.lang.reflect;

import dexrt.Calls;
import dexrt.patch.Alias;
import dexrt.patch.Drop;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.invoke.DexMethodHandle;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;

@Patch(Proxy.class)
@Drop("java/lang/reflect/ProxyGenerator(\\$.*)?")
class ProxyPatch {
  @Alias
  private static native Class<?> findProxyInterfaceOrElseThrow(Class<?> proxyClass, Method method);

  @Replace
  static MethodHandle defaultMethodHandle(Class<?> proxyClass, Method method) {
    findProxyInterfaceOrElseThrow(proxyClass, method);
    var type = MethodType.methodType(Object.class, Object.class, Object[].class);
    return new DexMethodHandle(type, arguments -> {
      Object[] checked = Calls.checkArguments(method, (Object[]) arguments[1]);
      try {
        return Calls.call(DexMembers.addressOf(method), false, arguments[0], checked);
      } catch (Throwable thrown) {
        throw new Proxy.InvocationException(thrown);
      }
    });
  }
}
