import com.android.tools.r8.CompilationFailedException;
import com.android.tools.r8.D8;
import com.android.tools.r8.D8Command;
import com.android.tools.r8.Diagnostic;
import com.android.tools.r8.DiagnosticsHandler;
import com.android.tools.r8.Version;
import com.android.tools.r8.origin.Origin;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;

/** Runs D8 on shards of the library, and keeps each result under the hash of its classes. */
final class Converter {
  private static final List<String> D8_OPTIONS =
      List.of("--release", "--min-api", "36", "--android-platform-build");

  private final Map<String, Integer> shardOfNest = new HashMap<>();
  private final int shardCount;
  private final Path cache;

  /** Cuts the JDK's nests into even shards, whose bounds do not depend on the overlay. */
  Converter(SortedMap<String, Integer> nestSizes, int jdkShardCount, Path cache) {
    this.shardCount = 1 + jdkShardCount;
    this.cache = cache;
    long total = nestSizes.values().stream().mapToLong(size -> size).sum();
    long before = 0;
    for (Map.Entry<String, Integer> nest : nestSizes.entrySet()) {
      shardOfNest.put(nest.getKey(), 1 + (int) (before * jdkShardCount / total));
      before += nest.getValue();
    }
    System.setProperty("com.android.tools.r8.emitRecordAnnotationsInDex", "true");
  }

  void convert(SortedMap<String, byte[]> classes, Set<String> overlaidNests, Path output)
      throws IOException, NoSuchAlgorithmException {
    List<List<byte[]>> shards =
        Stream.<List<byte[]>>generate(ArrayList::new).limit(shardCount).toList();
    classes.forEach((name, file) -> {
      String nest = ClassSet.getNest(name);
      shards.get(overlaidNests.contains(nest) ? 0 : shardOfNest.get(nest)).add(file);
    });
    for (int index = 0; index < shardCount; ++index) {
      Path dex = cache.resolve(hash(shards.get(index)) + ".dex");
      if (!Files.exists(dex)) {
        runD8(shards.get(index), output.resolve("d8"), dex);
      }
      Files.setLastModifiedTime(dex, FileTime.from(Instant.now()));
      Files.createLink(output.resolve("classes" + (index == 0 ? "" : index + 1) + ".dex"), dex);
    }
  }

  private static String hash(List<byte[]> files) throws NoSuchAlgorithmException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    digest.update((Version.getVersionString() + D8_OPTIONS).getBytes(StandardCharsets.UTF_8));
    files.forEach(digest::update);
    return HexFormat.of().formatHex(digest.digest());
  }

  private static void runD8(List<byte[]> files, Path scratch, Path dex) throws IOException {
    List<String> options = new ArrayList<>(D8_OPTIONS);
    options.addAll(List.of("--lib", System.getProperty("java.home")));
    options.addAll(List.of("--output", Files.createDirectories(scratch).toString()));
    // Its warnings are about what Android devices lack.
    var quiet = new DiagnosticsHandler() {
      @Override
      public void warning(Diagnostic warning) {}
    };
    D8Command.Builder command =
        D8Command.parse(options.toArray(String[]::new), Origin.root(), quiet);
    files.forEach(file -> command.addClassProgramData(file, Origin.unknown()));
    try {
      D8.run(command.build());
    } catch (CompilationFailedException error) {
      throw new BuildException("D8 failed: " + error.getCause());
    }
    if (Files.exists(scratch.resolve("classes2.dex"))) {
      throw new BuildException("a shard overflows one dex file; ask for more");
    }
    Files.move(scratch.resolve("classes.dex"), dex, StandardCopyOption.ATOMIC_MOVE);
  }
}
