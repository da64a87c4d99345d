package java.lang;

import dexrt.patch.Original;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** Handling a signal takes a thread, and is of no use until there is a shutdown hook to run. */
@Patch(Terminator.class)
class TerminatorPatch {
  @Original("setup")
  static native void handleSignals();

  @Replace
  static void setup() {}
}
