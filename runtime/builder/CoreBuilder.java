import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.objectweb.asm.tree.ClassNode;

/**
 * Turns the class library of the JDK that runs it, and our overlay, into dex.
 *
 * <p>Usage: {@code CoreBuilder OVERLAY CACHE OUTPUT DEX-COUNT MODULE...}
 */
public final class CoreBuilder {
  private CoreBuilder() {}

  public static void main(String[] arguments) throws Exception {
    Path overlaySources = Path.of(arguments[0]);
    Path cache = Path.of(arguments[1]);
    Path output = Files.createDirectories(Path.of(arguments[2]));
    int dexCount = Integer.parseInt(arguments[3]);
    List<String> modules = List.of(arguments).subList(4, arguments.length);
    try {
      var classes = new ClassSet();
      var resources = new Resources();
      for (String module : modules) {
        resources.addModule(module, classes);
      }
      resources.write(output.resolve("resources.jar"));

      // The overlay's nests have the first file, so that an edit reconverts no other.
      var converter = new Converter(classes.getNestSizes(), dexCount - 1, cache);
      Path scratch = output.resolve("overlay"), unsealed = scratch.resolve("unsealed");
      unseal(classes, unsealed);
      var overlay = new Overlay(compile(overlaySources, unsealed, scratch.resolve("classes")));
      Set<String> overlaid = overlay.applyTo(classes);
      new SetUpRemoval(overlay.getConstants()).applyTo(classes);
      new VarHandleLowering(classes).run();
      converter.convert(classes.toBytes(), overlaid, output);
    } catch (BuildException error) {
      System.err.println("error: " + error.getMessage());
      System.exit(1);
    }
  }

  /** Opens the sealed classes that the overlay extends, and writes them out for javac. */
  private static void unseal(ClassSet classes, Path folder) throws IOException {
    for (String name : List.of("java/lang/invoke/MethodHandle", VarHandleLowering.VAR_HANDLE)) {
      ClassNode node = classes.edit(name);
      node.permittedSubclasses = null;
      Path file = folder.resolve(name + ".class");
      Files.createDirectories(file.getParent());
      Files.write(file, ClassSet.write(node));
    }
  }

  /** Compiles the overlay as a part of java.base. */
  private static ClassSet compile(Path sources, Path unsealed, Path scratch) throws IOException {
    List<String> command = new ArrayList<>(List.of(
        // The overlay is no API, and uses the JDK's internals by design.
        "-Xlint:all,-exports,-missing-explicit-ctor", "-XDignore.symbol.file", "-Werror",
        "-g:source,lines", "-XDstringConcat=inline", "-proc:none", "-encoding", "UTF-8",
        "--patch-module", "java.base=" + sources + File.pathSeparator + unsealed,
        "-d", scratch.toString()));
    for (Path file : listFiles(sources)) {
      if (file.toString().endsWith(".java")) {
        command.add(file.toString());
      }
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, command.toArray(String[]::new))
        != 0) {
      throw new BuildException("the overlay does not compile");
    }
    var classes = new ClassSet();
    for (Path file : listFiles(scratch)) {
      classes.add(Files.readAllBytes(file));
    }
    return classes;
  }

  static List<Path> listFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
