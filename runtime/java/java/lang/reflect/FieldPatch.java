package java.lang.reflect;

import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(Field.class)
abstract class FieldPatch {
  @Alias int slot;

  @Replace
  private byte[] getTypeAnnotationBytes0() {
    return null;
  }
}
