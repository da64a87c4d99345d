import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs javac on files in memory. */
final class Javac extends ForwardingJavaFileManager<JavaFileManager> {
  private static final List<String> OPTIONS = List.of("-g", "-proc:none", "-Xlint:none");

  private final Map<String, ClassFile> given;
  private final Map<String, ClassFile> compiled = new TreeMap<>();

  private Javac(JavaFileManager standard, Map<String, ClassFile> given) {
    super(standard);
    this.given = given;
  }

  /** The sources may use the {@code given} classes and those of the class path. */
  static Map<String, ClassFile> compile(
      List<Source> sources, Map<String, ClassFile> given, List<Path> classPath) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager standard =
        compiler.getStandardFileManager(Javac::report, null, StandardCharsets.UTF_8);
    standard.setLocationFromPaths(StandardLocation.CLASS_PATH, Dexer.getArchives(classPath));
    standard.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    Javac files = new Javac(standard, given);
    List<SourceObject> units = sources.stream().map(SourceObject::new).toList();
    if (!compiler.getTask(null, files, Javac::report, OPTIONS, null, units).call()) {
      throw new ConversionException("javac failed");
    }
    return files.compiled;
  }

  private static void report(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
      System.err.println(diagnostic);
    }
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    List<JavaFileObject> found = new ArrayList<>();
    if (location == StandardLocation.CLASS_PATH) {
      String folder = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
      for (ClassFile file : given.values()) {
        if (file.name().startsWith(folder) && file.name().indexOf('/', folder.length()) < 0) {
          found.add(new ClassObject(file.name(), file.origin()));
        }
      }
    }
    super.list(location, packageName, kinds, recurse).forEach(found::add);
    return found;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof ClassObject object
        ? object.name.replace('/', '.')
        : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, JavaFileObject.Kind kind, FileObject source) {
    return new ClassObject(className.replace('.', '/'), source == null ? "" : source.getName());
  }

  private static final class SourceObject extends SimpleJavaFileObject {
    private final Source source;

    SourceObject(Source source) {
      super(source.path().toUri(), Kind.SOURCE);
      this.source = source;
    }

    @Override
    public String getName() {
      return source.path().toString();
    }

    /** The extension may be in any case. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      String file = source.path().getFileName().toString();
      return kind == Kind.SOURCE && file.startsWith(simpleName + ".");
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return source.text();
    }
  }

  private final class ClassObject extends SimpleJavaFileObject {
    private final String name;
    private final String origin;

    ClassObject(String name, String origin) {
      super(URI.create("memory:/Class.class"), Kind.CLASS);
      this.name = name;
      this.origin = origin;
    }

    @Override
    public String getName() {
      return origin;
    }

    @Override
    public InputStream openInputStream() {
      return new ByteArrayInputStream(given.get(name).bytes());
    }

    @Override
    public OutputStream openOutputStream() {
      return new ByteArrayOutputStream() {
        @Override
        public void close() {
          compiled.put(name, new ClassFile(name, origin, toByteArray()));
        }
      };
    }
  }
}
