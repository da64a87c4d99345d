package dexrt;

import jdk.internal.misc.Unsafe;

/** The annotations of a class or member, read from its abi::AnnotationBytes. */
public final class AnnotationSet {
  private static final AnnotationSet EMPTY = new AnnotationSet(new Object[0], new Object[0][]);

  /** Each is a DexAnnotation. */
  final Object[] annotations;
  final Object[][] parameters;

  private AnnotationSet(Object[] annotations, Object[][] parameters) {
    this.annotations = annotations;
    this.parameters = parameters;
  }

  static AnnotationSet ofClass(Class<?> type) {
    return read(Metadata.classAnnotations(type), false);
  }

  public static AnnotationSet ofField(int field) {
    return read(Metadata.fieldAnnotations(field), false);
  }

  public static AnnotationSet ofMethod(int method) {
    return read(Metadata.methodAnnotations(method), true);
  }

  /** The system annotation with this simple name, or null. */
  public DexAnnotation findSystem(String name) {
    return annotations.length == 0 ? null : find(DexAnnotation.SYSTEM_PREFIX + name + ";");
  }

  /** The annotation whose type has this descriptor, or null. */
  DexAnnotation find(String type) {
    for (Object annotation : annotations) {
      if (((DexAnnotation) annotation).type.equals(type)) {
        return (DexAnnotation) annotation;
      }
    }
    return null;
  }

  /** The generic signature, or null. */
  public String getSignature() {
    DexAnnotation signature = findSystem("Signature");
    return signature == null ? null : signature.joinValue();
  }

  private static AnnotationSet read(long address, boolean hasParameters) {
    if (address == 0) {
      return EMPTY;
    }
    var reader = new Reader(address);
    Object[] annotations = reader.readSet();
    var parameters = new Object[hasParameters ? reader.readCount() : 0][];
    for (int index = 0; index < parameters.length; ++index) {
      parameters[index] = reader.readSet();
    }
    return new AnnotationSet(annotations, parameters);
  }

  private static final class Reader {
    private long address;

    Reader(long address) {
      this.address = address;
    }

    Object[] readSet() {
      var set = new Object[readCount()];
      for (int index = 0; index < set.length; ++index) {
        set[index] = readAnnotation();
      }
      return set;
    }

    int readCount() {
      return (int) readLeb(false);
    }

    private DexAnnotation readAnnotation() {
      var annotation = new DexAnnotation(readString(), readCount());
      for (int index = 0; index < annotation.names.length; ++index) {
        annotation.names[index] = readString();
        annotation.values[index] = readValue();
      }
      return annotation;
    }

    /** The cases are those of abi::ValueTag. */
    private Object readValue() {
      return switch (readByte()) {
        case 0x00 -> (byte) readLeb(true);
        case 0x02 -> (short) readLeb(true);
        case 0x03 -> (char) readLeb(true);
        case 0x04 -> (int) readLeb(true);
        case 0x06 -> readLeb(true);
        case 0x10 -> Float.intBitsToFloat((int) readLeb(true));
        case 0x11 -> Double.longBitsToDouble(readLeb(true));
        case 0x15, 0x17 -> readString();
        case 0x18 -> new DexAnnotation.Constant(null, null, readString());
        case 0x19, 0x1a, 0x1b ->
            new DexAnnotation.Constant(readString(), readString(), readString());
        case 0x1c -> readArray();
        case 0x1d -> readAnnotation();
        case 0x1f -> readLeb(true) != 0;
        default -> null;
      };
    }

    private Object[] readArray() {
      var values = new Object[readCount()];
      for (int index = 0; index < values.length; ++index) {
        values[index] = readValue();
      }
      return values;
    }

    private String readString() {
      long start = address;
      while (readByte() != 0) {
        continue;
      }
      return Metadata.readString(start);
    }

    private long readLeb(boolean isSigned) {
      long value = 0;
      int shift = 0;
      int last;
      do {
        last = readByte();
        value |= (long) (last & 0x7f) << shift;
        shift += 7;
      } while (last < 0);
      return isSigned && shift < 64 && (last & 0x40) != 0 ? value | -1L << shift : value;
    }

    private int readByte() {
      return Unsafe.getUnsafe().getByte(null, address++);
    }
  }
}
