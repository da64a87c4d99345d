package java.lang;

import dexrt.patch.Alias;
import dexrt.patch.Patch;

@Patch(ThreadGroup.class)
class ThreadGroupPatch {
  /** Makes the group "system". */
  @Alias
  ThreadGroupPatch() {}
}
