package java.io;

import dexrt.Metadata;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(ObjectStreamClass.class)
class ObjectStreamClassPatch {
  @Replace
  private static boolean hasStaticInitializer(Class<?> type) {
    return Metadata.findMethod(type, "<clinit>", "()V") != 0;
  }
}
