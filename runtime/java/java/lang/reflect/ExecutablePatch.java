package java.lang.reflect;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(Executable.class)
abstract class ExecutablePatch {
  @Replace
  private Parameter[] getParameters0() {
    return DexMembers.listParameters((Executable) (Object) this);
  }

  @Replace
  byte[] getTypeAnnotationBytes0() {
    return null;
  }
}
