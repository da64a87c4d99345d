package java.lang.ref;

import dexrt.patch.Original;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** Few programs have a finalizer, so the thread that runs them starts with the first. */
@Patch(Finalizer.class)
final class FinalizerPatch {
  /** Null once the thread has started. */
  private static volatile ThreadGroup groupOfThread;

  @Original("startFinalizerThread")
  private static native void startThread(ThreadGroup group);

  @Replace
  static void startFinalizerThread(ThreadGroup group) {
    groupOfThread = group;
  }

  private static synchronized void startThreadOnce() {
    if (groupOfThread != null) {
      startThread(groupOfThread);
      groupOfThread = null;
    }
  }

  @Original("register")
  private static native void add(Object finalizee);

  @Replace
  static void register(Object finalizee) {
    if (groupOfThread != null) {
      startThreadOnce();
    }
    add(finalizee);
  }

  @Replace
  private static boolean isFinalizationEnabled() {
    return true;
  }

  @Replace
  private static void reportComplete(Object finalizee) {}
}
