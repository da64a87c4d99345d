package jdk.internal.access;

import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.ref.Reference;
import java.lang.reflect.DexMembers;
import jdk.internal.misc.Unsafe;

@Patch(SharedSecrets.class)
class SharedSecretsPatch {
  @Alias private static JavaLangRefAccess javaLangRefAccess;

  // The JDK counts on HotSpot to have initialized references and reflection.

  @Replace
  public static JavaLangRefAccess getJavaLangRefAccess() {
    ensureClassInitialized(Reference.class);
    return javaLangRefAccess;
  }

  @Replace
  public static JavaLangReflectAccess getJavaLangReflectAccess() {
    return DexMembers.newAccess();
  }

  @Replace
  private static void ensureClassInitialized(Class<?> type) {
    Unsafe.getUnsafe().ensureClassInitialized(type);
  }
}
