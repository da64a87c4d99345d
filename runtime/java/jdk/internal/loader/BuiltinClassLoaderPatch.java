package jdk.internal.loader;

import dexrt.Resources;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** The program's resources are the class path of the application's loader. */
@Patch(BuiltinClassLoader.class)
class BuiltinClassLoaderPatch {
  @Replace
  private URL findResourceOnClassPath(String name) {
    return isApplication() ? Resources.findFirst(name, false) : null;
  }

  @Replace
  private Enumeration<URL> findResourcesOnClassPath(String name) {
    return Collections.enumeration(isApplication() ? Resources.find(name, false) : List.of());
  }

  private boolean isApplication() {
    return ClassLoaders.appClassLoader().equals(this);
  }
}
