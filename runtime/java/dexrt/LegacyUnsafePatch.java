package dexrt;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(name = "sun.misc.Unsafe")
final class LegacyUnsafePatch {
  /** Apps rely on it, so it warns of nothing. */
  @Replace
  private static void beforeMemoryAccess() {}
}
