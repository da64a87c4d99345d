package java.security;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** Without a security manager, all code has every privilege. */
@Patch(name = "java.security.AccessController")
@SuppressWarnings("removal")
final class AccessControllerPatch {
  @Replace
  public static <T> T doPrivileged(PrivilegedAction<T> action) {
    return action.run();
  }

  @Replace
  private static ProtectionDomain getProtectionDomain(Class<?> caller) {
    return null;
  }

  @Replace
  private static void ensureMaterializedForStackWalk(Object object) {}

  @Replace
  private static AccessControlContext getStackAccessControlContext() {
    return null;
  }

  @Replace
  static AccessControlContext getInheritedAccessControlContext() {
    return null;
  }
}
