package javax.crypto;

import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(JceSecurity.class)
final class JceSecurityPatch {
  @Alias private static CryptoPermissions defaultPolicy;

  /** The JDK's policy "unlimited", without its files. */
  @Replace
  private static void setupJurisdictionPolicies() {
    defaultPolicy = new CryptoPermissions();
    defaultPolicy.add(CryptoAllPermission.INSTANCE);
  }
}
