/** A class file, under its name ({@code a/b/C}) and that of the input it came from. */
record ClassFile(String name, String origin, byte[] bytes) {
  private static final int VERSION_OFFSET = 7;

  static ClassFile read(String origin, byte[] bytes) {
    try {
      // The JDK refuses versions newer than itself, though the name is found alike in all.
      byte[] older = bytes.clone();
      older[VERSION_OFFSET] = java.lang.classfile.ClassFile.JAVA_25_VERSION;
      String name = java.lang.classfile.ClassFile.of().parse(older).thisClass().asInternalName();
      return new ClassFile(name, origin, bytes);
    } catch (IndexOutOfBoundsException | IllegalArgumentException error) {
      throw new ConversionException(origin + ": malformed class file");
    }
  }
}
