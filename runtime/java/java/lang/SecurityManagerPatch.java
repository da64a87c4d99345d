package java.lang;

import dexrt.Frame;
import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** No manager can be installed, but logging libraries make one to find their callers. */
@Patch(name = "java.lang.SecurityManager")
class SecurityManagerPatch {
  @Initializer
  static void initialize() {}

  @Replace
  protected Class<?>[] getClassContext() {
    return Frame.listOf(Thread.currentThread(), true).stream()
        .skip(1)
        .filter(frame -> !frame.isReflective() && !frame.isNativeMethod())
        .map(Frame::getOwner)
        .toArray(Class<?>[]::new);
  }
}
