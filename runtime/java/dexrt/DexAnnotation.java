package dexrt;

/**
 * An annotation as dex has it. A value is a box, a String, a {@link Constant}, an annotation, an
 * Object[] of values, or null.
 */
public final class DexAnnotation {
  /** A class, an enum constant or a member. Only the descriptor of a class is not null. */
  public static final class Constant {
    public final String owner;
    public final String name;
    public final String descriptor;

    Constant(String owner, String name, String descriptor) {
      this.owner = owner;
      this.name = name;
      this.descriptor = descriptor;
    }
  }

  static final String SYSTEM_PREFIX = "Ldalvik/annotation/";

  final String type;
  final String[] names;
  final Object[] values;

  DexAnnotation(String type, int elementCount) {
    this.type = type;
    names = new String[elementCount];
    values = new Object[elementCount];
  }

  /** Whether it holds what a class file would have in an attribute. */
  boolean isSystem() {
    return type.startsWith(SYSTEM_PREFIX);
  }

  /** The value of an element, or null. */
  public Object get(String name) {
    for (int index = 0; index < names.length; ++index) {
      if (names[index].equals(name)) {
        return values[index];
      }
    }
    return null;
  }

  /** The classes in an element that is an array of them. */
  public Class<?>[] getClasses(String name) {
    Object[] constants = (Object[]) get(name);
    var classes = new Class<?>[constants.length];
    for (int index = 0; index < classes.length; ++index) {
      classes[index] = Metadata.resolve(((Constant) constants[index]).descriptor);
    }
    return classes;
  }

  /** The text of a Signature annotation, which dex keeps in pieces. */
  public String joinValue() {
    var text = new StringBuilder();
    for (Object piece : (Object[]) get("value")) {
      text.append((String) piece);
    }
    return text.toString();
  }
}
