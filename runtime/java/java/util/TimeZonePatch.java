package java.util;

import dexrt.Host;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(TimeZone.class)
abstract class TimeZonePatch {
  @Replace
  private static String getSystemTimeZoneID(String javaHome) {
    return Host.getTimeZone();
  }

  @Replace
  private static String getSystemGMTOffsetID() {
    int minutes = Host.zoneOffsetSeconds() / 60;
    int size = Math.abs(minutes);
    return minutes == 0
        ? "GMT"
        : "GMT" + (minutes < 0 ? "-" : "+") + size / 60 + ":" + size % 60 / 10 + size % 10;
  }
}
