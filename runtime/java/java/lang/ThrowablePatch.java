package java.lang;

import dexrt.Frame;
import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(Throwable.class)
class ThrowablePatch {
  @Alias private static StackTraceElement[] UNASSIGNED_STACK;

  /** The int[] that the runtime captured, or null. */
  @Alias private transient Object backtrace;
  @Alias private StackTraceElement[] stackTrace;

  @Replace
  private synchronized StackTraceElement[] getOurStackTrace() {
    if (backtrace != null && (stackTrace == null || stackTrace == UNASSIGNED_STACK)) {
      stackTrace = Frame.getTrace(getClass(), (int[]) backtrace);
    }
    return stackTrace == null ? UNASSIGNED_STACK : stackTrace;
  }
}
