package jdk.internal.reflect;

import dexrt.Metadata;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.Method;

@Patch(Reflection.class)
class ReflectionPatch {
  @Replace
  public static int getClassAccessFlags(Class<?> type) {
    return type.isArray() || type.isPrimitive()
        ? type.getModifiers()
        : Metadata.classFlags(type) & Metadata.JAVA_FLAGS;
  }

  @Replace
  public static boolean areNestMates(Class<?> one, Class<?> other) {
    return one.getNestHost() == other.getNestHost();
  }

  /** getCallerClass() finds the caller through any reflective frames. */
  @Replace
  public static boolean isCallerSensitive(Method method) {
    return false;
  }

  /** Any code may use native libraries. */
  @Replace
  public static void ensureNativeAccess(
      Class<?> caller, Class<?> owner, String methodName, boolean isJni) {}
}
