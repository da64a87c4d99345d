package java.lang;

import dexrt.Frame;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(StackTraceElement.class)
final class StackTraceElementPatch {
  @Replace
  static StackTraceElement[] of(Throwable thrown, int depth) {
    return Frame.getTrace(thrown.getClass(), (int[]) ((ThrowablePatch) (Object) thrown).backtrace);
  }
}
