package java.lang;

import dexrt.patch.Original;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(StringCoding.class)
class StringCodingPatch {
  @Original("countPositives")
  private static native int countOneByOne(byte[] bytes, int offset, int length);

  /** The compiler expands calls of this. */
  @Replace
  public static boolean hasNegatives(byte[] bytes, int offset, int length) {
    return countOneByOne(bytes, offset, length) != length;
  }

  @Replace
  public static int countPositives(byte[] bytes, int offset, int length) {
    return hasNegatives(bytes, offset, length) ? countOneByOne(bytes, offset, length) : length;
  }
}
