package java.lang;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(ModuleLayer.class)
final class ModuleLayerPatch {
  @Replace
  public static ModuleLayer boot() {
    return ModuleLayer.empty();
  }
}
