package java.lang;

import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(StringUTF16.class)
final class StringUTF16Patch {
  @Replace static final int HI_BYTE_SHIFT = 0;
  @Replace static final int LO_BYTE_SHIFT = 8;

  @Initializer
  static void initialize() {}
}
