package jdk.internal.misc;

import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** There is no archive of classes, which is what the fields say while they are false. */
@Patch(CDS.class)
class CDSPatch {
  @Initializer
  static void initialize() {}

  @Replace
  public static long getRandomSeedForDumping() {
    return 0;
  }
}
