package jdk.internal.misc;

import dexrt.patch.Patch;
import dexrt.patch.Replace;
import jdk.internal.foreign.MemorySessionImpl;

@Patch(ScopedMemoryAccess.class)
class ScopedMemoryAccessPatch {
  /** HotSpot also stops the threads that are in the middle of an access. */
  @Replace
  void closeScope0(MemorySessionImpl session, ScopedMemoryAccess.ScopedAccessError error) {}
}
