package java.lang.reflect;

import dexrt.patch.Alias;
import dexrt.patch.Patch;

@Patch(Method.class)
abstract class MethodPatch {
  @Alias int slot;
}
