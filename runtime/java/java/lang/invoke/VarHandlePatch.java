package java.lang.invoke;

import dexrt.patch.Alias;
import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.util.List;
import java.util.function.BiFunction;
import jdk.internal.misc.Unsafe;
import jdk.internal.util.Preconditions;

@Patch(VarHandle.class)
abstract class VarHandlePatch {
  @Alias
  static BiFunction<String, List<Number>, ArrayIndexOutOfBoundsException> AIOOBE_SUPPLIER;

  /** Leaves out the guards that HotSpot links calls through. */
  @Initializer
  static void initialize() {
    AIOOBE_SUPPLIER = Preconditions.outOfBoundsExceptionFormatter(
        ArrayIndexOutOfBoundsException::new);
  }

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
