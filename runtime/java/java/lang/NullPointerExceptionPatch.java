package java.lang;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(NullPointerException.class)
class NullPointerExceptionPatch {
  /** HotSpot derives this from the bytecode, which a compiled program lacks. */
  @Replace
  private String getExtendedNPEMessage() {
    return null;
  }
}
