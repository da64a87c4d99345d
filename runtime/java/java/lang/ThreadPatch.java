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
  @Alias private boolean daemon;

  /** Stands for the system class loader, which most programs never need to make. */
  private boolean hasSystemContext;

  private static ThreadGroup mainGroup;

  @Alias
  private static native int nextThreadNum();

  /** Runs the constructor of a Thread that the runtime has made. */
  private static void constructCurrent(ThreadGroup group, String name) throws Throwable {
    int constructor = Metadata.findMethod(
        Thread.class, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
    Calls.call(constructor, false, Thread.currentThread(), new Object[] {group, name});
  }

  static void constructMain() throws Throwable {
    mainGroup = new ThreadGroup((ThreadGroup) (Object) new ThreadGroupPatch(), "main");
    constructCurrent(mainGroup, "main");
    ((ThreadPatch) (Object) Thread.currentThread()).hasSystemContext = true;
  }

  /** For a thread that C code attaches. The group and the name may be null. */
  static void constructAttached(ThreadGroup group, String name, boolean daemon) throws Throwable {
    group = group == null ? mainGroup : group;
    constructCurrent(group, name == null ? "Thread-" + nextThreadNum() : name);
    ((ThreadPatch) (Object) Thread.currentThread()).daemon = daemon;
    group.add(Thread.currentThread());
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
