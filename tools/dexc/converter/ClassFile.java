import jdk.internal.org.objectweb.asm.ClassReader;

/** A class file, under its name ({@code a/b/C}) and that of the input it came from. */
record ClassFile(String name, String origin, byte[] bytes) {
  private static final int JAVA_17 = 61;
  private static final int VERSION_OFFSET = 7;

  static ClassFile read(String origin, byte[] bytes) {
    try {
      // ASM refuses versions newer than itself, though the name is found alike in all.
      byte[] older = bytes.clone();
      older[VERSION_OFFSET] = JAVA_17;
      return new ClassFile(new ClassReader(older).getClassName(), origin, bytes);
    } catch (IndexOutOfBoundsException | IllegalArgumentException error) {
      throw new ConversionException(origin + ": malformed class file");
    }
  }
}
