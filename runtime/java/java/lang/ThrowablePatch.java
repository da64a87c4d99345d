package java.lang;

import dexrt.patch.Alias;
import dexrt.patch.Patch;

@Patch(Throwable.class)
class ThrowablePatch {
  /** The int[] that the runtime captured, or null. */
  @Alias transient Object backtrace;
}
