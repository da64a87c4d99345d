package jdk.internal.util;

import dexrt.Host;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.util.Map;

@Patch(SystemProps.class)
final class SystemPropsPatch {
  @Replace
  public static Map<String, String> initProperties() {
    return Host.getProperties();
  }
}
