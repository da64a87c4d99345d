package jdk.internal.loader;

import dexrt.Metadata;
import dexrt.Resources;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.URL;
import java.util.Arrays;
import jdk.internal.access.SharedSecrets;

@Patch(BootLoader.class)
class BootLoaderPatch {
  /** The runtime has all the natives there are. */
  @Replace
  public static void loadLibrary(String name) {}

  @Replace
  private static void setBootLoaderUnnamedModule0(Module module) {}

  @Replace
  public static URL findResource(String module, String name) {
    return Resources.findFirst(name, true);
  }

  @Replace
  public static InputStream findResourceAsStream(String module, String name) {
    byte[] contents = Resources.readFromCore(name);
    return contents == null ? null : new ByteArrayInputStream(contents);
  }

  @Replace
  public static Package definePackage(Class<?> type) {
    return SharedSecrets.getJavaLangAccess()
        .definePackage(ClassLoaders.bootLoader(), type.getPackageName(), type.getModule());
  }

  @Replace
  public static Package getDefinedPackage(String name) {
    String prefix = "L" + name.replace('.', '/') + "/";
    for (String descriptor : Metadata.listClasses(prefix, true)) {
      if (descriptor.indexOf('/', prefix.length()) < 0) {
        return definePackage(Metadata.resolve(descriptor));
      }
    }
    return null;
  }

  @Replace
  private static String[] getSystemPackageNames() {
    return Arrays.stream(Metadata.listClasses("L", true))
        .map(descriptor -> descriptor.substring(1, descriptor.lastIndexOf('/')))
        .distinct()
        .toArray(String[]::new);
  }
}
