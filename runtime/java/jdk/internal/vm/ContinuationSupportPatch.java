package jdk.internal.vm;

import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** The JDK then gives each virtual thread a native one. */
@Patch(ContinuationSupport.class)
class ContinuationSupportPatch {
  @Replace private static final boolean SUPPORTED = false;

  @Initializer
  static void initialize() {}
}
