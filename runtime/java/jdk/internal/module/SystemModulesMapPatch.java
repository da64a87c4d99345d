package jdk.internal.module;

import dexrt.patch.Drop;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** Forgets what jlink recorded of the modules that the JDK has. */
@Patch(SystemModulesMap.class)
@Drop("jdk/internal/module/SystemModules\\$.*")
final class SystemModulesMapPatch {
  @Replace
  static SystemModules allSystemModules() {
    return null;
  }

  @Replace
  static SystemModules defaultSystemModules() {
    return null;
  }
}
