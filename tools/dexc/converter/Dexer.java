import com.android.tools.r8.ByteDataView;
import com.android.tools.r8.CompilationFailedException;
import com.android.tools.r8.D8;
import com.android.tools.r8.D8Command;
import com.android.tools.r8.DexIndexedConsumer;
import com.android.tools.r8.Diagnostic;
import com.android.tools.r8.DiagnosticsHandler;
import com.android.tools.r8.origin.Origin;
import com.android.tools.r8.origin.PathOrigin;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;

/** Runs D8 on class files in memory. */
final class Dexer implements DexIndexedConsumer, DiagnosticsHandler {
  private final Map<Integer, byte[]> dexFiles = new ConcurrentSkipListMap<>();

  static Collection<byte[]> convert(
      Collection<ClassFile> classes, List<Path> classPath, boolean debug) {
    System.setProperty("com.android.tools.r8.emitRecordAnnotationsInDex", "true");
    String[] options = {
      debug ? "--debug" : "--release", "--min-api", "36", "--android-platform-build",
      "--lib", System.getProperty("java.home")
    };
    Dexer dexer = new Dexer();
    D8Command.Builder command = D8Command.parse(options, Origin.root(), dexer);
    command.setProgramConsumer(dexer).addClasspathFiles(getArchives(classPath));
    for (ClassFile file : classes) {
      command.addClassProgramData(file.bytes(), new PathOrigin(Path.of(file.origin())));
    }
    try {
      D8.run(command.build());
    } catch (CompilationFailedException error) {
      throw new ConversionException("D8 failed");
    }
    return dexer.dexFiles.values();
  }

  /** The entries of a class path that javac and D8 can open. */
  static List<Path> getArchives(List<Path> classPath) {
    return classPath.stream().filter(path -> path.toString().endsWith(".jar")).toList();
  }

  @Override
  public void accept(int index, ByteDataView dex, Set<String> classes, DiagnosticsHandler handler) {
    dexFiles.put(index, dex.copyByteData());
  }

  @Override
  public void finished(DiagnosticsHandler handler) {}

  /** D8's remarks are about Android devices, and the compiler reports absent classes itself. */
  @Override
  public void info(Diagnostic info) {}

  @Override
  public void warning(Diagnostic warning) {}
}
