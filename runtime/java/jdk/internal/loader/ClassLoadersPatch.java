package jdk.internal.loader;

import dexrt.patch.Alias;
import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;

/** Makes the built-in loaders without a class path. */
@Patch(ClassLoaders.class)
class ClassLoadersPatch {
  @Alias private static JavaLangAccess JLA;
  @Alias private static BootClassLoaderPatch BOOT_LOADER;
  @Alias private static PlatformClassLoaderPatch PLATFORM_LOADER;
  @Alias private static AppClassLoaderPatch APP_LOADER;

  @Initializer
  static void initialize() {
    JLA = SharedSecrets.getJavaLangAccess();
    BOOT_LOADER = new BootClassLoaderPatch(null);
    PLATFORM_LOADER = new PlatformClassLoaderPatch(BOOT_LOADER);
    APP_LOADER = new AppClassLoaderPatch((BuiltinClassLoader) (Object) PLATFORM_LOADER, null);
  }
}

@Patch(name = "jdk.internal.loader.ClassLoaders$BootClassLoader")
class BootClassLoaderPatch {
  @Alias
  BootClassLoaderPatch(URLClassPath path) {}
}

@Patch(name = "jdk.internal.loader.ClassLoaders$PlatformClassLoader")
class PlatformClassLoaderPatch {
  @Alias
  PlatformClassLoaderPatch(BootClassLoaderPatch parent) {}
}

@Patch(name = "jdk.internal.loader.ClassLoaders$AppClassLoader")
class AppClassLoaderPatch {
  @Alias
  AppClassLoaderPatch(BuiltinClassLoader parent, URLClassPath path) {}
}
