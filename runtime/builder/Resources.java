import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The files that the library reads at run time, named as dexrt.Resources expects them. */
final class Resources {
  private static final List<String> HOME_FILES = List.of(
      "conf/logging.properties", "conf/net.properties", "conf/security/java.security",
      "lib/tzdb.dat");

  private final SortedMap<String, byte[]> files = new TreeMap<>();
  private final SortedMap<String, String> services = new TreeMap<>();

  Resources() throws IOException {
    Path home = Path.of(System.getProperty("java.home"));
    for (String name : HOME_FILES) {
      files.put("java.home/" + name, Files.readAllBytes(home.resolve(name)));
    }
  }

  /** Takes the resources and service providers of a module, and hands on its classes. */
  void addModule(String name, ClassSet classes) throws IOException {
    ModuleReference module = ModuleFinder.ofSystem().find(name)
        .orElseThrow(() -> new BuildException("the JDK lacks the module " + name));
    try (ModuleReader reader = module.open()) {
      for (String entry : reader.list().toList()) {
        byte[] bytes = reader.open(entry).orElseThrow().readAllBytes();
        if (!entry.endsWith(".class")) {
          files.put(entry, bytes);
        } else if (!entry.equals("module-info.class")) {
          classes.add(bytes);
        }
      }
    }
    for (ModuleDescriptor.Provides provides : module.descriptor().provides()) {
      services.merge(
          provides.service(), String.join(" ", provides.providers()), (a, b) -> a + " " + b);
    }
  }

  void write(Path jar) throws IOException {
    services.forEach((service, providers) ->
        files.put("providers/" + service, providers.getBytes(StandardCharsets.UTF_8)));
    try (var zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        var entry = new ZipEntry(file.getKey());
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        zip.write(file.getValue());
      }
    }
  }
}
