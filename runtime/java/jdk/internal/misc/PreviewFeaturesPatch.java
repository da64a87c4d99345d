package jdk.internal.misc;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(PreviewFeatures.class)
class PreviewFeaturesPatch {
  @Replace
  private static boolean isPreviewEnabled() {
    return false;
  }
}
