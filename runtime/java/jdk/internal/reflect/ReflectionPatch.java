package jdk.internal.reflect;

import dexrt.Metadata;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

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
}
