package java.lang;

import dexrt.patch.Alias;
import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** No option changes the cache's size, so the compiler can fill it. */
@Patch(name = "java.lang.Integer$IntegerCache")
final class IntegerCachePatch {
  @Replace static final int high = 127;

  @Alias static Integer[] cache;

  @Initializer
  @SuppressWarnings("deprecation")
  static void initialize() {
    Integer[] boxes = new Integer[high - Byte.MIN_VALUE + 1];
    for (int index = 0; index < boxes.length; index++) {
      boxes[index] = new Integer(index + Byte.MIN_VALUE);
    }
    cache = boxes;
  }
}
