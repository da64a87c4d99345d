import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The inputs, sorted by kind. Of two class files or resources of one name, the first is kept. */
final class Program {
  private static final int CLASS_MAGIC = 0xcafebabe;
  private static final int DEX_MAGIC = 0x6465780a;
  private static final int ZIP_MAGIC = 0x504b;
  private static final long MAX_UNPACKED_SIZE = 1L << 30;
  private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  final List<Source> javaSources = new ArrayList<>();
  final List<Source> smaliSources = new ArrayList<>();
  final Map<String, ClassFile> classes = new TreeMap<>();
  final List<byte[]> dexFiles = new ArrayList<>();
  private final Map<String, byte[]> resources = new TreeMap<>();
  private Manifest manifest;
  private String mainClass;
  private long unpackedSize;

  void setMainClass(String name) {
    mainClass = name;
  }

  void add(Path path) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    try {
      if (name.endsWith(".java")) {
        javaSources.add(Source.read(path));
      } else if (name.endsWith(".smali")) {
        smaliSources.add(Source.read(path));
      } else {
        addBinary(path);
      }
    } catch (IOException error) {
      throw new ConversionException(path + ": " + error.getMessage());
    }
  }

  private void addBinary(Path path) throws IOException {
    byte[] bytes = Files.readAllBytes(path);
    int magic = bytes.length < Integer.BYTES ? 0 : ByteBuffer.wrap(bytes).getInt();
    if (magic == CLASS_MAGIC) {
      addClass(path.toString(), bytes);
    } else if (magic == DEX_MAGIC) {
      dexFiles.add(bytes);
    } else if (magic >>> Short.SIZE == ZIP_MAGIC) {
      addArchive(path);
    } else {
      throw new ConversionException(path + ": not Java, smali, a class file, dex, a jar or an APK");
    }
  }

  private void addClass(String origin, byte[] bytes) {
    ClassFile file = ClassFile.read(origin, bytes);
    if (!"module-info".equals(file.name())) {
      classes.putIfAbsent(file.name(), file);
    }
  }

  private void addArchive(Path path) throws IOException {
    try (JarFile jar = new JarFile(path.toFile(), false, JarFile.OPEN_READ, Runtime.version())) {
      Map<String, byte[]> entries = new TreeMap<>();
      List<JarEntry> listed = jar.versionedStream().toList();
      for (JarEntry entry : listed) {
        if (Long.compareUnsigned(entry.getSize(), MAX_UNPACKED_SIZE - unpackedSize) > 0) {
          throw new IOException("the archives unpack to more than 1 GiB");
        }
        unpackedSize += entry.getSize();
      }
      for (JarEntry entry : listed) {
        if (!entry.isDirectory()) {
          entries.putIfAbsent(entry.getName(), unpack(jar, entry));
        }
      }
      boolean hasDex = entries.containsKey(getDexName(0));
      for (int index = 0; entries.containsKey(getDexName(index)); ++index) {
        dexFiles.add(entries.remove(getDexName(index)));
      }
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        String name = entry.getKey();
        if (name.equals(JarFile.MANIFEST_NAME)) {
          addManifest(new Manifest(new ByteArrayInputStream(entry.getValue())));
        } else if (name.endsWith(".class")) {
          if (!hasDex && !name.startsWith("META-INF/")) {
            addClass(path + "!" + name, entry.getValue());
          }
        } else if (!name.matches("classes[0-9]*\\.dex")) {
          resources.putIfAbsent(name, entry.getValue());
        }
      }
    }
  }

  private static byte[] unpack(JarFile jar, JarEntry entry) throws IOException {
    try (InputStream stream = jar.getInputStream(entry)) {
      byte[] bytes = stream.readNBytes((int) entry.getSize());
      if (bytes.length != entry.getSize() || stream.read() >= 0) {
        throw new IOException("the size of " + entry.getName() + " is not the one stated");
      }
      return bytes;
    }
  }

  private void addManifest(Manifest found) {
    if (manifest == null) {
      manifest = found;
    }
    if (mainClass == null) {
      mainClass = found.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
    }
  }

  private static String getDexName(int index) {
    return index == 0 ? "classes.dex" : "classes" + (index + 1) + ".dex";
  }

  /** The bytes depend on nothing but the contents. */
  void writeJar(Path output, List<byte[]> code) throws IOException {
    try (var jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(output)))) {
      store(jar, JarFile.MANIFEST_NAME, formatManifest());
      for (int index = 0; index < code.size(); ++index) {
        store(jar, getDexName(index), code.get(index));
      }
      for (Map.Entry<String, byte[]> resource : resources.entrySet()) {
        store(jar, resource.getKey(), resource.getValue());
      }
    }
  }

  private byte[] formatManifest() throws IOException {
    Manifest result = manifest == null ? new Manifest() : manifest;
    result.getMainAttributes().putIfAbsent(Attributes.Name.MANIFEST_VERSION, "1.0");
    if (mainClass != null) {
      result.getMainAttributes().put(Attributes.Name.MAIN_CLASS, mainClass);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    result.write(bytes);
    return bytes.toByteArray();
  }

  private static void store(ZipOutputStream jar, String name, byte[] bytes) throws IOException {
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    ZipEntry entry = new ZipEntry(name);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(bytes.length);
    entry.setCrc(checksum.getValue());
    entry.setTimeLocal(ENTRY_TIME);
    jar.putNextEntry(entry);
    jar.write(bytes);
  }
}
