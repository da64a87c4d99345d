import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A source file's text, without the byte-order mark that some editors write. */
record Source(Path path, String text) {
  static Source read(Path path) throws IOException {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(path));
      // Either mark of UTF-16 starts with a byte that UTF-8 never has.
      boolean isUtf16 = bytes.hasRemaining() && (bytes.get(0) & 0xfe) == 0xfe;
      String text = (isUtf16 ? UTF_16 : UTF_8).newDecoder().decode(bytes).toString();
      return new Source(path, text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (CharacterCodingException error) {
      throw new ConversionException(path + ": the text is not UTF-8");
    }
  }
}
