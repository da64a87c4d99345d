package java.lang;

import dexrt.patch.Alias;
import dexrt.patch.Original;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.io.InputStream;
import java.io.PrintStream;
import jdk.internal.misc.Unsafe;
import jdk.internal.misc.VM;

@Patch(System.class)
final class SystemPatch {
  private static final int FULLY_BOOTED = 4;

  @Alias public static InputStream in;
  @Alias public static PrintStream out;
  @Alias public static PrintStream err;

  @Original("initPhase1")
  private static native void initPropertiesAndStreams();

  /** All of start-up. The JDK's later phases set up modules and loaders, which can wait. */
  @Replace
  private static void initPhase1() throws Throwable {
    // These have instances before any code has asked for their initializers.
    for (Class<?> type : new Class<?>[] {String.class, Class.class, Thread.class}) {
      Unsafe.getUnsafe().ensureClassInitialized(type);
    }
    ThreadPatch.constructMain();
    initPropertiesAndStreams();
    VM.setJavaLangInvokeInited();
    VM.initLevel(FULLY_BOOTED);
  }

  @Replace
  private static void setIn0(InputStream stream) {
    in = stream;
  }

  @Replace
  private static void setOut0(PrintStream stream) {
    out = stream;
  }

  @Replace
  private static void setErr0(PrintStream stream) {
    err = stream;
  }

  @Replace
  public static String mapLibraryName(String name) {
    return "lib".concat(name).concat(".so");
  }
}
