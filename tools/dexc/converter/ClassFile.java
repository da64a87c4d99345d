/** A class file, under its name ({@code a/b/C}) and that of the input it came from. */
record ClassFile(String name, String origin, byte[] bytes) {
  static ClassFile read(String origin, byte[] bytes) {
    try {
      String name = java.lang.classfile.ClassFile.of().parse(bytes).thisClass().asInternalName();
      return new ClassFile(name, origin, bytes);
    } catch (IndexOutOfBoundsException | IllegalArgumentException error) {
      throw new ConversionException(origin + ": malformed class file");
    }
  }
}
