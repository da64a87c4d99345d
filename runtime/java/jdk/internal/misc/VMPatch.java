package jdk.internal.misc;

import dexrt.patch.Patch;
import dexrt.patch.Replace;
import jdk.internal.loader.ClassLoaders;

@Patch(VM.class)
class VMPatch {
  @Replace
  private static void initialize() {}

  @Replace
  public static String[] getRuntimeArguments() {
    return new String[0];
  }

  @Replace
  private static ClassLoader latestUserDefinedLoader0() {
    return ClassLoaders.appClassLoader();
  }
}
