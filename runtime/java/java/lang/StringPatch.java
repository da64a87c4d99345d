package java.lang;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(String.class)
final class StringPatch {
  @Replace static final boolean COMPACT_STRINGS = true;
}
