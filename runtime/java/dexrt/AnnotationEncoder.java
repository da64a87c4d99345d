package dexrt;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the annotations of one class as a class file would have them, so that the JDK's own parser
 * makes the objects. Each method returns null where the attribute would be absent.
 */
public final class AnnotationEncoder {
  private final List<Object> constants = new ArrayList<>();
  private final Map<Object, Integer> indexes = new HashMap<>();

  /** An entry of the constant pool that the bytes refer to. */
  public synchronized Object getConstant(int index) {
    return constants.get(index);
  }

  public byte[] encode(AnnotationSet set) {
    return encodeSet(set.annotations);
  }

  public byte[] encodeSet(Object[] annotations) {
    if (countOrdinary(annotations) == 0) {
      return null;
    }
    var out = new ByteArrayOutputStream();
    writeSet(out, annotations);
    return out.toByteArray();
  }

  public byte[] encodeParameters(AnnotationSet set) {
    if (set.parameters.length == 0) {
      return null;
    }
    var out = new ByteArrayOutputStream();
    out.write(set.parameters.length);
    for (Object[] annotations : set.parameters) {
      writeSet(out, annotations);
    }
    return out.toByteArray();
  }

  public byte[] encodeValue(Object value) {
    if (value == null) {
      return null;
    }
    var out = new ByteArrayOutputStream();
    writeValue(out, value);
    return out.toByteArray();
  }

  private static int countOrdinary(Object[] annotations) {
    int count = 0;
    for (Object annotation : annotations) {
      count += ((DexAnnotation) annotation).isSystem() ? 0 : 1;
    }
    return count;
  }

  private void writeSet(ByteArrayOutputStream out, Object[] annotations) {
    writeShort(out, countOrdinary(annotations));
    for (Object annotation : annotations) {
      if (!((DexAnnotation) annotation).isSystem()) {
        writeAnnotation(out, (DexAnnotation) annotation);
      }
    }
  }

  private void writeAnnotation(ByteArrayOutputStream out, DexAnnotation annotation) {
    writeConstant(out, annotation.type);
    writeShort(out, annotation.names.length);
    for (int index = 0; index < annotation.names.length; ++index) {
      writeConstant(out, annotation.names[index]);
      writeValue(out, annotation.values[index]);
    }
  }

  private void writeValue(ByteArrayOutputStream out, Object value) {
    if (value instanceof Object[] elements) {
      out.write('[');
      writeShort(out, elements.length);
      for (Object element : elements) {
        writeValue(out, element);
      }
    } else if (value instanceof DexAnnotation annotation) {
      out.write('@');
      writeAnnotation(out, annotation);
    } else if (value instanceof DexAnnotation.Constant constant) {
      out.write(constant.name == null ? 'c' : 'e');
      writeConstant(out, constant.descriptor);
      if (constant.name != null) {
        writeConstant(out, constant.name);
      }
    } else if (value == null || value instanceof String) {
      out.write('s');
      writeConstant(out, value);
    } else {
      out.write(Conversions.unboxedType(value).descriptorString().charAt(0));
      writeConstant(out, value instanceof Number ? value : Conversions.toBits(value));
    }
  }

  private synchronized void writeConstant(ByteArrayOutputStream out, Object constant) {
    if (indexes.putIfAbsent(constant, constants.size()) == null) {
      constants.add(constant);
    }
    writeShort(out, indexes.get(constant));
  }

  private static void writeShort(ByteArrayOutputStream out, int value) {
    out.write(value >> 8);
    out.write(value);
  }
}
