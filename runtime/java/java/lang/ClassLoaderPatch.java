package java.lang;

import dexrt.Libraries;
import dexrt.Metadata;
import dexrt.Unsupported;
import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.io.File;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import jdk.internal.loader.ClassLoaders;
import jdk.internal.loader.NativeLibrary;

/** Every class is loaded already: the core library's by the boot loader, the rest by the app's. */
@Patch(ClassLoader.class)
abstract class ClassLoaderPatch {
  @Alias ProtectionDomain defaultDomain;

  static ClassLoaderPatch of(ClassLoader loader) {
    return (ClassLoaderPatch) (Object) loader;
  }

  @Replace
  public static ClassLoader getSystemClassLoader() {
    return ClassLoaders.appClassLoader();
  }

  @Replace
  private static Class<?> findBootstrapClass(String name) {
    Class<?> type = Metadata.findByName(name);
    return type != null && ClassPatch.of(type).isCore() ? type : null;
  }

  @Replace
  private Class<?> findLoadedClass0(String name) {
    Class<?> type = this == of(getSystemClassLoader()) ? Metadata.findByName(name) : null;
    return type != null && !ClassPatch.of(type).isCore() ? type : null;
  }

  @Replace
  static Class<?> defineClass0(ClassLoader loader, Class<?> lookup, String name, byte[] bytes,
      int offset, int length, ProtectionDomain domain, boolean initialize, int flags, Object data) {
    throw Unsupported.definingClass(name);
  }

  @Replace
  static Class<?> defineClass1(ClassLoader loader, String name, byte[] bytes, int offset,
      int length, ProtectionDomain domain, String source) {
    throw Unsupported.definingClass(name);
  }

  @Replace
  static Class<?> defineClass2(ClassLoader loader, String name, ByteBuffer bytes, int offset,
      int length, ProtectionDomain domain, String source) {
    throw Unsupported.definingClass(name);
  }

  @Replace
  static NativeLibrary loadLibrary(Class<?> caller, File file) {
    Libraries.load(file);
    return null;
  }

  @Replace
  static NativeLibrary loadLibrary(Class<?> caller, String name) {
    Libraries.load(name);
    return null;
  }

  @Replace
  private static AssertionStatusDirectives retrieveDirectives() {
    var none = new AssertionStatusDirectives();
    none.classes = none.packages = new String[0];
    none.classEnabled = none.packageEnabled = new boolean[0];
    return none;
  }
}
