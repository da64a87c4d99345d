package dexrt;

import java.lang.ClassPatch;
import java.util.ArrayList;
import java.util.List;

/** What a class file says of a class in attributes, and dex in system annotations. */
public final class ClassInfo {
  private static final int SUPER = 0x20;

  public final AnnotationSet annotations;
  public final AnnotationEncoder encoder = new AnnotationEncoder();
  /** As the source declares them, which differs from the access flags in a nested class. */
  public final int modifiers;
  public volatile boolean hasUnresolvedMembers;

  private final Class<?> type;

  public ClassInfo(Class<?> type) {
    this.type = type;
    annotations = AnnotationSet.ofClass(type);
    DexAnnotation inner = annotations.findSystem("InnerClass");
    int flags = inner == null ? Metadata.classFlags(type) : (Integer) inner.get("accessFlags");
    modifiers = flags & Metadata.JAVA_FLAGS & ~SUPER;
  }

  public static ClassInfo of(Class<?> type) {
    return ClassPatch.of(type).getInfo();
  }

  /** Null if the class is anonymous or not nested. */
  public String getInnerName() {
    DexAnnotation inner = annotations.findSystem("InnerClass");
    return inner == null ? null : (String) inner.get("name");
  }

  public Class<?> getDeclaringClass() {
    return getInnerName() == null ? null : getEnclosingClass();
  }

  /** The class, name and descriptor of the code that declares a local class; otherwise null. */
  public Object[] getEnclosingMethod() {
    DexAnnotation.Constant method = getConstant("EnclosingMethod");
    if (method != null) {
      return new Object[] {Metadata.resolve(method.owner), method.name, method.descriptor};
    }
    Class<?> outer = getInnerName() == null ? getEnclosingClass() : null;
    return outer == null ? null : new Object[] {outer, null, null};
  }

  /** The classes that a system annotation lists, or null if there is no such annotation. */
  public Class<?>[] getClasses(String annotation, String element) {
    DexAnnotation list = annotations.findSystem(annotation);
    return list == null ? null : list.getClasses(element);
  }

  /** D8 leaves out nests, but javac's are just the top-level classes. */
  public Class<?> getNestHost() {
    DexAnnotation.Constant method = getConstant("EnclosingMethod");
    DexAnnotation.Constant outer = getConstant("EnclosingClass");
    Class<?> enclosing = method != null ? Metadata.find(method.owner)
        : outer != null ? Metadata.find(outer.descriptor)
        : null;
    return enclosing == null ? type : of(enclosing).getNestHost();
  }

  public Class<?>[] getNestMembers() {
    Class<?> host = getNestHost();
    List<Class<?>> members = new ArrayList<>(List.of(host));
    String prefix = host.descriptorString().replace(';', '$');
    for (String descriptor : Metadata.listClasses(prefix, Metadata.isCore(host))) {
      Class<?> member = Metadata.resolve(descriptor);
      if (of(member).getNestHost() == host) {
        members.add(member);
      }
    }
    return members.toArray(new Class<?>[0]);
  }

  private Class<?> getEnclosingClass() {
    DexAnnotation.Constant outer = getConstant("EnclosingClass");
    return outer == null ? null : Metadata.resolve(outer.descriptor);
  }

  private DexAnnotation.Constant getConstant(String annotation) {
    DexAnnotation found = annotations.findSystem(annotation);
    return found == null ? null : (DexAnnotation.Constant) found.get("value");
  }
}
