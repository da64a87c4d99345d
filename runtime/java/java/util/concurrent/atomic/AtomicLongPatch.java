package java.util.concurrent.atomic;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(AtomicLong.class)
class AtomicLongPatch {
  @Replace
  private static boolean VMSupportsCS8() {
    return true;
  }
}
