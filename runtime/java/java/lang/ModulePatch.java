package java.lang;

import dexrt.Unsupported;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.module.ModuleDescriptor;
import java.util.Objects;

/** The core library is the one named module, and hides nothing, as on Android. */
@Patch(Module.class)
final class ModulePatch {
  private static Module core;

  static synchronized Module getCore() {
    if (core == null) {
      core = new Module(null, ModuleDescriptor.newOpenModule("java.base").build());
    }
    return core;
  }

  @Replace
  private boolean implIsExportedOrOpen(String name, Module other, boolean open) {
    return true;
  }

  @Replace
  public boolean canRead(Module other) {
    Objects.requireNonNull(other);
    return true;
  }

  @Replace
  public boolean canUse(Class<?> service) {
    Objects.requireNonNull(service);
    return true;
  }

  @Replace
  private static void defineModule0(
      Module module, boolean isOpen, String version, String location, Object[] packages) {
    throw Unsupported.because("define a module at run time");
  }
}
