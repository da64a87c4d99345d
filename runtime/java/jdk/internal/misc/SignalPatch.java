package jdk.internal.misc;

import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(Signal.class)
final class SignalPatch {
  private static Thread dispatcher;

  @Alias
  private static native void dispatch(int number);

  /** The caller holds the lock of the class. */
  @Replace
  private static long handle0(int number, long handler) {
    if (dispatcher == null) {
      ThreadGroup group = Thread.currentThread().getThreadGroup();
      while (group.getParent() != null) {
        group = group.getParent();
      }
      dispatcher = new Thread(group, () -> dispatchForever(), "Signal Dispatcher", 0, false);
      dispatcher.setDaemon(true);
      dispatcher.start();
    }
    return setHandler(number, handler);
  }

  private static void dispatchForever() {
    for (;;) {
      dispatch(take());
    }
  }

  private static native long setHandler(int number, long handler);

  /** Waits for a signal that has a Java handler. */
  private static native int take();
}
