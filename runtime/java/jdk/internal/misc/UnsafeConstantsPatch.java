package jdk.internal.misc;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(UnsafeConstants.class)
final class UnsafeConstantsPatch {
  @Replace static final int ADDRESS_SIZE0 = 8;
  @Replace static final boolean BIG_ENDIAN = false;
  @Replace static final boolean UNALIGNED_ACCESS = true;
  @Replace static final int DATA_CACHE_LINE_FLUSH_SIZE = 0;
}
