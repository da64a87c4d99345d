import java.io.IOException;
import java.util.List;

/** Makes a dex file of smali sources. A build without smali has no implementation. */
interface Assembler {
  byte[] assemble(List<Source> sources) throws IOException;

  static Assembler load() {
    try {
      return (Assembler) Class.forName("SmaliAssembler").getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException | NoClassDefFoundError error) {
      throw new ConversionException(".smali files need libsmali-java; install it and build again");
    }
  }
}
