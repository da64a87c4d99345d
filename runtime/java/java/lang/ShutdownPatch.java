package java.lang;

import dexrt.patch.Original;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(Shutdown.class)
class ShutdownPatch {
  @Original("add")
  private static native void addHook(int slot, boolean evenInProgress, Runnable hook);

  @Replace
  static void add(int slot, boolean evenInProgress, Runnable hook) {
    addHook(slot, evenInProgress, hook);
    TerminatorPatch.handleSignals();
  }

  @Replace
  static void beforeHalt() {}

  /** It would set up logging, only to find it off. */
  @Replace
  private static void logRuntimeExit(int status) {}
}
