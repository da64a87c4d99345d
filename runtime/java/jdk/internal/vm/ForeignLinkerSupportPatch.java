package jdk.internal.vm;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(ForeignLinkerSupport.class)
class ForeignLinkerSupportPatch {
  @Replace
  private static boolean isSupported0() {
    return false;
  }
}
