package jdk.internal.perf;

import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The counters work, but no other process can see them. */
@Patch(Perf.class)
final class PerfPatch {
  @Replace
  public ByteBuffer createLong(String name, int variability, int units, long value) {
    return ByteBuffer.allocate(Long.BYTES).order(ByteOrder.nativeOrder()).putLong(0, value);
  }

  @Replace
  public long highResCounter() {
    return System.nanoTime();
  }

  @Replace
  public long highResFrequency() {
    return 1_000_000_000;
  }
}
