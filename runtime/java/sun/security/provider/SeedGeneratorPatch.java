package sun.security.provider;

import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.security.MessageDigest;

@Patch(SeedGenerator.class)
abstract class SeedGeneratorPatch {
  /** There is no networking. The seed itself comes from the kernel. */
  @Replace
  private static void addNetworkAdapterInfo(MessageDigest digest) {}
}
