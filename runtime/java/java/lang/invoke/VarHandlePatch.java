package java.lang.invoke;

import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import jdk.internal.misc.Unsafe;

@Patch(VarHandle.class)
abstract class VarHandlePatch {
  /** Leaves out the guards that HotSpot links calls through. */
  @Initializer
  static void initialize() {}

  @Replace
  public boolean isAccessModeSupported(VarHandle.AccessMode mode) {
    return ((DexVarHandle) (Object) this).supports(mode);
  }

  // The JDK reaches Unsafe through a class that reads many properties.

  @Replace
  public static void fullFence() {
    Unsafe.getUnsafe().fullFence();
  }

  @Replace
  public static void acquireFence() {
    Unsafe.getUnsafe().loadFence();
  }

  @Replace
  public static void releaseFence() {
    Unsafe.getUnsafe().storeFence();
  }
}
