import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A source file's text, without the byte-order mark that some editors write. */
record Source(Path path, String text) {
  static Source read(Path path) throws IOException {
    try {
      String text = Files.readString(path);
      return new Source(path, text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (CharacterCodingException error) {
      throw new ConversionException(path + ": the text is not UTF-8");
    }
  }
}
