package java.lang;

import dexrt.patch.Patch;
import dexrt.patch.Replace;
import jdk.internal.util.DecimalDigits;

/**
 * What hgraph-fuse-concatenation calls. Each writes a value, and then a prefix unless that is null,
 * to end at a position, and gives the position before them. A position's upper half is the coder.
 */
@Patch(StringConcatHelper.class)
final class StringConcatHelperPatch {
  @Replace
  static long prepend(long position, byte[] bytes, String value, String prefix) {
    position -= value.length();
    value.getBytes(bytes, (int) position, (byte) (position >> 32));
    return addPrefix(position, bytes, prefix);
  }

  @Replace
  static long prepend(long position, byte[] bytes, boolean value, String prefix) {
    return prepend(position, bytes, value ? "true" : "false", prefix);
  }

  @Replace
  static long prepend(long position, byte[] bytes, char value, String prefix) {
    if (isLatin1(--position)) {
      bytes[(int) position] = (byte) value;
    } else {
      StringUTF16.putChar(bytes, (int) position, value);
    }
    return addPrefix(position, bytes, prefix);
  }

  @Replace
  static long prepend(long position, byte[] bytes, int value, String prefix) {
    int end = (int) position;
    int start = isLatin1(position)
        ? DecimalDigits.uncheckedGetCharsLatin1(value, end, bytes)
        : DecimalDigits.uncheckedGetCharsUTF16(value, end, bytes);
    return addPrefix(position - (end - start), bytes, prefix);
  }

  @Replace
  static long prepend(long position, byte[] bytes, long value, String prefix) {
    int end = (int) position;
    int start = isLatin1(position)
        ? DecimalDigits.uncheckedGetCharsLatin1(value, end, bytes)
        : DecimalDigits.uncheckedGetCharsUTF16(value, end, bytes);
    return addPrefix(position - (end - start), bytes, prefix);
  }

  private static boolean isLatin1(long position) {
    return position >> 32 == String.LATIN1;
  }

  private static long addPrefix(long position, byte[] bytes, String prefix) {
    return prefix == null ? position : prepend(position, bytes, prefix, null);
  }
}
