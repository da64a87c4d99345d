package java.lang.reflect;

import dexrt.patch.Alias;
import dexrt.patch.Patch;

@Patch(Constructor.class)
abstract class ConstructorPatch {
  @Alias int slot;
}
