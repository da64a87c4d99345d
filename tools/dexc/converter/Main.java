import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Converts sources and class files to a jar of dex, with javac, smali and D8 in one JVM.
 *
 * <p>The one argument is a file of requests, each {@code key=value} and a NUL. The keys are {@code
 * input}, {@code classpath}, {@code main}, {@code debug} and {@code output}.
 */
final class Main {
  private final Program program = new Program();
  private final List<Path> classPath = new ArrayList<>();
  private boolean debug;
  private Path output;

  public static void main(String[] args) {
    try {
      Main converter = new Main();
      for (String request : Files.readString(Path.of(args[0])).split("\0")) {
        String[] parts = request.split("=", 2);
        converter.accept(parts[0], parts[1]);
      }
      converter.convert();
    } catch (ConversionException | IOException error) {
      System.err.println("error: " + error.getMessage());
      System.exit(1);
    }
    System.exit(0);
  }

  private void accept(String key, String value) {
    switch (key) {
      case "input" -> program.add(Path.of(value));
      case "classpath" -> classPath.add(Path.of(value));
      case "main" -> program.setMainClass(value);
      case "debug" -> debug = Boolean.parseBoolean(value);
      case "output" -> output = Path.of(value);
      default -> throw new ConversionException("unknown request '" + key + "'");
    }
  }

  private void convert() throws IOException {
    // Of two definitions of a class, that in the earlier dex file counts.
    List<byte[]> dexFiles = new ArrayList<>();
    if (!program.smaliSources.isEmpty()) {
      dexFiles.add(Assembler.load().assemble(program.smaliSources));
    }
    if (!program.javaSources.isEmpty()) {
      program.classes.putAll(Javac.compile(program.javaSources, program.classes, classPath));
    }
    if (!program.classes.isEmpty()) {
      dexFiles.addAll(Dexer.convert(program.classes.values(), classPath, debug));
    }
    dexFiles.addAll(program.dexFiles);
    program.writeJar(output, dexFiles);
  }
}
