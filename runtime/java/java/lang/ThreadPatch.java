package java.lang;

import dexrt.Calls;
import dexrt.Frame;
import dexrt.Metadata;
import dexrt.patch.Alias;
import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.util.List;

@Patch(Thread.class)
class ThreadPatch {
  private static final int RUNNABLE = 5;

  @Alias private volatile ClassLoader contextClassLoader;
  @Alias private FieldHolderPatch holder;

  /** Stands for the system class loader, which most programs never need to make. */
  private boolean hasSystemContext;
  private Object[] scopedValues;

  private static ThreadGroup mainGroup;
  private static int numUnnamed;

  private static ThreadPatch current() {
    return (ThreadPatch) (Object) Thread.currentThread();
  }

  /** Runs the constructor of a Thread that the runtime has made. */
  private static void constructCurrent(ThreadGroup group, String name) throws Throwable {
    int constructor = Metadata.findMethod(
        Thread.class, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
    Calls.call(constructor, false, Thread.currentThread(), new Object[] {group, name});
    current().holder.threadStatus = RUNNABLE;
  }

  static void constructMain() throws Throwable {
    mainGroup = new ThreadGroup((ThreadGroup) (Object) new ThreadGroupPatch(), "main");
    constructCurrent(mainGroup, "main");
    current().hasSystemContext = true;
  }

  /** For a thread that C code attaches. The group and the name may be null. */
  static void constructAttached(ThreadGroup group, String name, boolean daemon) throws Throwable {
    constructCurrent(group == null ? mainGroup : group, name == null ? genThreadName() : name);
    Thread.currentThread().daemon(daemon);
  }

  /** The JDK counts by way of reflection. */
  @Replace
  static String genThreadName() {
    synchronized (ThreadIdentifiersPatch.class) {
      return "Thread-" + numUnnamed++;
    }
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

  /** A virtual thread has a native thread of its own. */
  @Replace
  static Thread currentCarrierThread() {
    return Thread.currentThread();
  }

  @Replace
  static Object[] scopedValueCache() {
    return current().scopedValues;
  }

  @Replace
  static void setScopedValueCache(Object[] cache) {
    current().scopedValues = cache;
  }

  /** HotSpot looks on the stack, if an overflow has lost the thread's own record. */
  @Replace
  static Object findScopedValueBindings() {
    return null;
  }

  @Replace
  static void ensureMaterializedForStackWalk(Object object) {}

  @Replace
  StackTraceElement[] asyncGetStackTrace() {
    List<Frame> frames = Frame.listOf((Thread) (Object) this, false);
    return frames == null ? null : Frame.toTrace(frames);
  }

  @Replace
  private static StackTraceElement[][] dumpThreads(Thread[] threads) {
    var traces = new StackTraceElement[threads.length][];
    for (int index = 0; index < threads.length; ++index) {
      traces[index] = threads[index].asyncGetStackTrace();
    }
    return traces;
  }
}

@Patch(name = "java.lang.Thread$FieldHolder")
class FieldHolderPatch {
  @Alias volatile int threadStatus;
}

@Patch(name = "java.lang.Thread$ThreadIdentifiers")
class ThreadIdentifiersPatch {
  private static long count;

  @Initializer
  static void initialize() {}

  @Replace
  static synchronized long next() {
    return Thread.PRIMORDIAL_TID + ++count;
  }
}
