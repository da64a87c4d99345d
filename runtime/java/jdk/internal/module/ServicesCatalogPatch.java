package jdk.internal.module;

import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The only catalog is the core library's, which the build wrote down as resources. */
@Patch(ServicesCatalog.class)
final class ServicesCatalogPatch {
  @Replace
  public List<ServicesCatalog.ServiceProvider> findServices(String service) {
    List<ServicesCatalog.ServiceProvider> providers = new ArrayList<>();
    byte[] names = dexrt.Resources.readFromCore("providers/" + service);
    if (names != null) {
      for (String name : new String(names, StandardCharsets.UTF_8).split(" ")) {
        providers.add(new ServicesCatalog.ServiceProvider(Object.class.getModule(), name));
      }
    }
    return providers;
  }
}
