// The string loops work in chunks that may overlap. Try an odd character at each place of each length.
// RUN: %agree --levels=2 %s

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

class Main {
  static int probe(int length, int place, char odd) {
    char[] chars = new char[length + 2];
    for (int i = 0; i < chars.length; i++) chars[i] = (char) ('a' + i % 26);
    String plain = new String(chars, 1, length), widePlain = plain + '\u20ac';
    // It may also lie just outside the range.
    chars[place] = odd;
    String text = new String(chars, 1, length), wide = text + '\u20ac';
    char[] inflated = new char[length + 2];
    text.getChars(0, length, inflated, 1);
    ByteBuffer ascii = ByteBuffer.allocate(length + 1);
    StandardCharsets.US_ASCII.newEncoder().encode(CharBuffer.wrap(chars, 1, length), ascii, true);
    byte[] latin = new String(chars).getBytes(StandardCharsets.ISO_8859_1);
    return Arrays.deepHashCode(new Object[] {text, inflated, ascii.array(), ascii.position(),
        text.compareTo(plain), widePlain.compareTo(wide), wide.indexOf(odd), wide.indexOf(odd, 2),
        wide.indexOf('\u20ac', length + 1), text.indexOf(plain.substring(length / 2)),
        Arrays.mismatch(text.toCharArray(), plain.toCharArray()),
        new String(latin, 1, length, StandardCharsets.UTF_8)});
  }

  public static void main(String[] args) {
    for (int length = 0; length <= 50; length++) {
      int hash = 0;
      for (int place = 0; place < length + 2; place++)
        for (char odd : "\0\u007f\u0080\u00ff\u0100\u8000".toCharArray())
          hash = 31 * hash + probe(length, place, odd);
      System.out.println(length + " " + hash);
    }
  }
}
