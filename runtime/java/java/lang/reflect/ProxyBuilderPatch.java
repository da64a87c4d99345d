package java.lang.reflect;

import dexrt.Proxies;
import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.util.List;
import java.util.Set;

@Patch(name = "java.lang.reflect.Proxy$ProxyBuilder")
final class ProxyBuilderPatch {
  @Alias private List<Class<?>> interfaces;

  private ClassLoader loader;

  @Alias
  private static native Set<Class<?>> referencedTypes(ClassLoader loader, List<Class<?>> types);

  @Alias
  private static native void validateProxyInterfaces(
      ClassLoader loader, List<Class<?>> interfaces, Set<Class<?>> referenced);

  /** Makes no module for the proxy. */
  @Replace
  ProxyBuilderPatch(ClassLoader loader, List<Class<?>> interfaces) {
    validateProxyInterfaces(loader, interfaces, referencedTypes(loader, interfaces));
    this.interfaces = interfaces;
    this.loader = loader;
  }

  @Replace
  Constructor<?> build() throws NoSuchMethodException {
    Constructor<?> constructor =
        Proxies.defineClass(loader, interfaces).getConstructor(InvocationHandler.class);
    constructor.override = true;
    return constructor;
  }

  @Replace
  static boolean isProxyClass(Class<?> type) {
    return Proxies.isProxyClass(type);
  }
}
