package dexrt;

import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The machine and the process that the program runs in. */
public final class Host {
  /** The files below this folder are resources; see natives/JavaHome.h. */
  private static final String JAVA_HOME = "/java.home";

  private Host() {}

  /** The system properties, but for those that name the release of the library. */
  public static Map<String, String> getProperties() {
    String[] fixed = {
      "java.home", JAVA_HOME,
      "java.class.path", "",
      "java.io.tmpdir", "/tmp",
      "java.vm.name", "dexmlir",
      "java.vm.vendor", "dexmlir",
      "java.vm.version", "25",
      "java.vm.info", "compiled ahead of time",
      "java.vm.specification.name", "Java Virtual Machine Specification",
      "java.vm.specification.vendor", "Oracle Corporation",
      "java.vm.specification.version", "25",
      "file.encoding", "UTF-8",
      "file.separator", "/",
      "path.separator", ":",
      "line.separator", "\n",
      "sun.jnu.encoding", "UTF-8",
      "sun.arch.data.model", "64",
      "sun.cpu.endian", "little",
      "sun.io.unicode.encoding", "UnicodeLittle",
    };
    Map<String, String> properties = new HashMap<>(128);
    for (int index = 0; index < fixed.length; index += 2) {
      properties.put(fixed[index], fixed[index + 1]);
    }
    addLocale(properties);
    for (String setting : properties()) {
      int equals = setting.indexOf('=');
      properties.put(
          equals < 0 ? setting : setting.substring(0, equals),
          equals < 0 ? "" : setting.substring(equals + 1));
    }
    return properties;
  }

  /** Reads a locale of the form language_COUNTRY.encoding@variant. */
  private static void addLocale(Map<String, String> properties) {
    String name = before(before(getLocale("LC_MESSAGES"), '@'), '.');
    if (name.equals("C") || name.equals("POSIX")) {
      name = "en";
    }
    properties.put("user.language", before(name, '_'));
    if (name.indexOf('_') >= 0) {
      properties.put("user.country", name.substring(name.indexOf('_') + 1));
    }
    String type = before(getLocale("LC_CTYPE"), '@');
    String encoding = type.indexOf('.') < 0 ? "utf8" : type.substring(type.indexOf('.') + 1);
    encoding = encoding.equals("utf8") ? "UTF-8" : encoding;
    for (String stream : new String[] {"native", "stdin", "stdout", "stderr"}) {
      properties.put(stream.concat(".encoding"), encoding);
    }
  }

  private static String getLocale(String category) {
    for (String name : new String[] {"LC_ALL", category, "LANG"}) {
      String value = variable(name);
      if (value != null && !value.isEmpty()) {
        return value;
      }
    }
    return "C";
  }

  private static String before(String text, char separator) {
    int end = text.indexOf(separator);
    return end < 0 ? text : text.substring(0, end);
  }

  /** The name of the local time zone, or null. */
  public static String getTimeZone() {
    String zone = variable("TZ");
    if (zone == null || zone.isEmpty()) {
      try {
        zone = new File("/etc/localtime").getCanonicalPath();
      } catch (IOException unreadable) {
        return null;
      }
    }
    for (String prefix : new String[] {":", "zoneinfo/", "posix/"}) {
      if (zone.contains(prefix)) {
        zone = zone.substring(zone.indexOf(prefix) + prefix.length());
      }
    }
    return zone;
  }

  public static native int zoneOffsetSeconds();

  public static native int pageSize();

  private static native String[] properties();

  private static native String variable(String name);
}
