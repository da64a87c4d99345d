package jdk.internal.access;

import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.DexMembers;
import jdk.internal.misc.Unsafe;

@Patch(SharedSecrets.class)
class SharedSecretsPatch {
  /** The JDK counts on HotSpot to have initialized reflection. */
  @Replace
  public static JavaLangReflectAccess getJavaLangReflectAccess() {
    return DexMembers.newAccess();
  }

  @Replace
  private static void ensureClassInitialized(Class<?> type) {
    Unsafe.getUnsafe().ensureClassInitialized(type);
  }
}
