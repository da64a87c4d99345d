package dexrt;

import java.util.ArrayList;

/**
 * What the compiler recorded of classes and their members. A field or method is the address of its
 * abi::Field or abi::Method.
 */
public final class Metadata {
  /** The access flags that Java has, as opposed to those that dex adds. */
  public static final int JAVA_FLAGS = 0x7fff;
  public static final int SYNTHETIC = 0x1000;

  private Metadata() {}

  /** The class, or null if the program has none. Throws if it cannot be linked. */
  public static native Class<?> find(String descriptor);

  /** The same, but throws NoClassDefFoundError in place of null. */
  public static native Class<?> resolve(String descriptor);

  /** The descriptors with this prefix, in the core library or in the rest of the program. */
  public static native String[] listClasses(String prefix, boolean inCore);

  public static native Class<?> primitive(char descriptor);

  public static native Object newArray(Class<?> component, int length);

  /** There must be from 1 to 255 lengths. */
  public static native Object newMultiArray(Class<?> element, int[] lengths);

  public static native String className(Class<?> type);

  public static native boolean isPrimitive(Class<?> type);

  public static native boolean isCore(Class<?> type);

  public static native Class<?> component(Class<?> type);

  public static native Class<?>[] interfaces(Class<?> type);

  public static native String sourceFile(Class<?> type);

  public static native int classFlags(Class<?> type);

  static native long classAnnotations(Class<?> type);

  public static native int[] fields(Class<?> type);

  /** The class or supertype that declares the field, or null. */
  public static native Class<?> findFieldOwner(Class<?> type, String name, String descriptor);

  public static native String fieldName(int field);

  public static native String fieldDescriptor(int field);

  public static native int fieldFlags(int field);

  static native long fieldAnnotations(int field);

  public static native int fieldOffset(int field);

  public static native int[] methods(Class<?> type);

  /** The method that the class itself declares, or zero. */
  public static native int findMethod(Class<?> type, String name, String descriptor);

  /** The same, but also searches the supertypes. */
  public static native int findInheritedMethod(Class<?> type, String name, String descriptor);

  public static native String methodName(int method);

  public static native String methodDescriptor(int method);

  public static native int methodFlags(int method);

  static native long methodAnnotations(int method);

  public static native Class<?> methodOwner(int method);

  static native String readString(long address);

  /** Whether D8 added the method, so that HotSpot would not show it. */
  public static boolean isAddedByD8(int method) {
    if ((methodFlags(method) & SYNTHETIC) == 0) {
      return false;
    }
    String name = methodName(method);
    return name.startsWith("-$$Nest$")
        || name.startsWith("$record$")
        || name.startsWith("$r8$")
        || methodDescriptor(method).endsWith("-IA;)V");
  }

  public static boolean isAddedByD8(Class<?> type) {
    return (classFlags(type) & SYNTHETIC) != 0 && "D8$$SyntheticClass".equals(sourceFile(type));
  }

  /** The class with this binary name, as Class.forName takes it; or null. */
  public static Class<?> findByName(String name) {
    if (name.indexOf('/') >= 0) {
      return null;
    }
    String path = name.replace('.', '/');
    int dimensions = 0;
    while (path.startsWith("[", dimensions)) {
      ++dimensions;
    }
    if (dimensions == 0) {
      return find("L" + path + ";");
    }
    String element = path.substring(dimensions);
    Class<?> type = null;
    if (element.length() == 1 && "ZBCSIJFD".contains(element)) {
      type = primitive(element.charAt(0));
    } else if (element.startsWith("L")) {
      type = find(element);
    }
    return type == null || dimensions > 255 ? null : resolve(path);
  }

  public static Class<?> resolveResult(String methodDescriptor) {
    return resolve(methodDescriptor.substring(methodDescriptor.indexOf(')') + 1));
  }

  public static Class<?>[] resolveParameters(String methodDescriptor) {
    var types = new ArrayList<Class<?>>();
    for (int start = 1, end = 1; methodDescriptor.charAt(start) != ')'; start = ++end) {
      while (methodDescriptor.charAt(end) == '[') {
        ++end;
      }
      if (methodDescriptor.charAt(end) == 'L') {
        end = methodDescriptor.indexOf(';', end);
      }
      types.add(resolve(methodDescriptor.substring(start, end + 1)));
    }
    return types.toArray(new Class<?>[types.size()]);
  }
}
