package java.lang;

import dexrt.Calls;
import dexrt.Frame;
import dexrt.Metadata;
import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.util.List;

@Patch(Thread.class)
class ThreadPatch {
  @Alias private ClassLoader contextClassLoader;

  /** Stands for the system class loader, which most programs never need to make. */
  private boolean hasSystemContext;

  /** Runs the constructor of the Thread that the runtime made for itself. */
  static void constructMain() throws Throwable {
    var group = new ThreadGroup((ThreadGroup) (Object) new ThreadGroupPatch(), "main");
    int constructor = Metadata.findMethod(
        Thread.class, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
    Calls.call(constructor, false, Thread.currentThread(), new Object[] {group, "main"});
    ((ThreadPatch) (Object) Thread.currentThread()).hasSystemContext = true;
  }

  @Replace
  public ClassLoader getContextClassLoader() {
    return hasSystemContext ? ClassLoader.getSystemClassLoader() : contextClassLoader;
  }

  @Replace
  public void setContextClassLoader(ClassLoader loader) {
    contextClassLoader = loader;
    hasSystemContext = false;
  }

  @Replace
  private static StackTraceElement[][] dumpThreads(Thread[] threads) {
    var traces = new StackTraceElement[threads.length][];
    for (int index = 0; index < threads.length; ++index) {
      List<Frame> frames = Frame.listOf(threads[index], false);
      traces[index] = frames == null ? null : Frame.toTrace(frames);
    }
    return traces;
  }
}
