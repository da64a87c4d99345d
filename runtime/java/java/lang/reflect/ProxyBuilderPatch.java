package java.lang.reflect;

import dexrt.Proxies;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.util.List;
import java.util.Set;

@Patch(name = "java.lang.reflect.Proxy$ProxyBuilder")
final class ProxyBuilderPatch {
  @Replace
  private static Module mapToModule(
      ClassLoader loader, List<Class<?>> interfaces, Set<Class<?>> referencedTypes) {
    return loader == null ? Object.class.getModule() : loader.getUnnamedModule();
  }

  @Replace
  private static Class<?> defineProxyClass(Module module, List<Class<?>> interfaces) {
    return Proxies.defineClass(module.getClassLoader(), interfaces);
  }

  @Replace
  static boolean isProxyClass(Class<?> type) {
    return Proxies.isProxyClass(type);
  }
}
