package java.lang.reflect;

import dexrt.AnnotationSet;
import dexrt.ClassInfo;
import dexrt.DexAnnotation;
import dexrt.Metadata;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.internal.access.JavaLangReflectAccess;

/** Makes the objects of reflection. The slot of each is the address of its metadata. */
public final class DexMembers {
  private DexMembers() {}

  public static int addressOf(Member member) {
    return member instanceof Method ? ((MethodPatch) (Object) member).slot
        : member instanceof Field ? ((FieldPatch) (Object) member).slot
        : ((ConstructorPatch) (Object) member).slot;
  }

  /** The executable's own array, which the caller must not change. */
  public static Class<?>[] parameterTypesOf(Executable executable) {
    return executable.getSharedParameterTypes();
  }

  public static JavaLangReflectAccess newAccess() {
    return new ReflectAccess();
  }

  /**
   * The fields, methods or constructors of a class. Those that name an absent class are left out,
   * so that the others can be found by name, as on Android.
   */
  public static <M extends Member> M[] list(Class<?> owner, Class<M> kind, boolean publicOnly) {
    List<Member> members = new ArrayList<>();
    for (int member : select(owner, kind, publicOnly)) {
      try {
        members.add(newMember(owner, kind, member));
      } catch (LinkageError absent) {
        ClassInfo.of(owner).hasUnresolvedMembers = true;
      }
    }
    @SuppressWarnings("unchecked")
    var array = (M[]) Metadata.newArray(kind, members.size());
    return members.toArray(array);
  }

  /** Throws the error that made {@link #list} leave something out. */
  public static void checkComplete(Class<?> owner, Class<?> kind, boolean publicOnly) {
    if (ClassInfo.of(owner).hasUnresolvedMembers) {
      for (int member : select(owner, kind, publicOnly)) {
        newMember(owner, kind, member);
      }
    }
  }

  private static int[] select(Class<?> owner, Class<?> kind, boolean publicOnly) {
    int[] members = kind == Field.class ? Metadata.fields(owner) : Metadata.methods(owner);
    int count = 0;
    for (int member : members) {
      int flags = kind == Field.class ? Metadata.fieldFlags(member) : Metadata.methodFlags(member);
      if ((!publicOnly || Modifier.isPublic(flags))
          && (kind == Field.class || kind == getExecutableKind(member))) {
        members[count++] = member;
      }
    }
    return Arrays.copyOf(members, count);
  }

  /** Null if reflection does not show the method. */
  private static Class<?> getExecutableKind(int method) {
    String name = Metadata.methodName(method);
    return name.equals("<clinit>") || Metadata.isAddedByD8(method) ? null
        : name.equals("<init>") ? Constructor.class
        : Method.class;
  }

  private static Member newMember(Class<?> owner, Class<?> kind, int member) {
    return kind == Field.class
        ? newField(owner, member)
        : newExecutable(owner, Metadata.methodName(member), member);
  }

  /** The field that a reference in bytecode would resolve to, or null. */
  public static Field resolveField(Class<?> type, String name, String descriptor) {
    Class<?> owner = Metadata.findFieldOwner(type, name, descriptor);
    for (int field : owner == null ? new int[0] : Metadata.fields(owner)) {
      if (Metadata.fieldName(field).equals(name)
          && Metadata.fieldDescriptor(field).equals(descriptor)) {
        return newField(owner, field);
      }
    }
    return null;
  }

  /** The same for a method or constructor. */
  public static Executable resolveExecutable(Class<?> type, String name, String descriptor) {
    int method = name.equals("<init>")
        ? Metadata.findMethod(type, name, descriptor)
        : Metadata.findInheritedMethod(type, name, descriptor);
    return method == 0 ? null : reflect(method);
  }

  /** The method or constructor with this metadata. */
  static Executable reflect(int method) {
    return newExecutable(Metadata.methodOwner(method), Metadata.methodName(method), method);
  }

  private static Field newField(Class<?> owner, int field) {
    AnnotationSet annotations = AnnotationSet.ofField(field);
    int flags = Metadata.fieldFlags(field) & Metadata.JAVA_FLAGS;
    boolean isConstant = Modifier.isFinal(flags) && (Modifier.isStatic(flags) || owner.isRecord());
    return new Field(owner, Metadata.fieldName(field),
        Metadata.resolve(Metadata.fieldDescriptor(field)), flags, isConstant, field,
        annotations.getSignature(), ClassInfo.of(owner).encoder.encode(annotations));
  }

  private static Executable newExecutable(Class<?> owner, String name, int method) {
    ClassInfo info = ClassInfo.of(owner);
    AnnotationSet annotations = AnnotationSet.ofMethod(method);
    String descriptor = Metadata.methodDescriptor(method);
    Class<?>[] parameters = Metadata.resolveParameters(descriptor);
    DexAnnotation thrown = annotations.findSystem("Throws");
    Class<?>[] exceptions = thrown == null ? new Class<?>[0] : thrown.getClasses("value");
    int flags = Metadata.methodFlags(method) & Metadata.JAVA_FLAGS;
    byte[] own = info.encoder.encode(annotations);
    byte[] ofParameters = info.encoder.encodeParameters(annotations);
    if (name.equals("<init>")) {
      return new Constructor<>(owner, parameters, exceptions, flags, method,
          annotations.getSignature(), own, ofParameters);
    }
    DexAnnotation defaults = info.annotations.findSystem("AnnotationDefault");
    Object preset = defaults == null ? null : ((DexAnnotation) defaults.get("value")).get(name);
    return new Method(
        owner, name, parameters, Metadata.resolveResult(descriptor), exceptions, flags,
        method, annotations.getSignature(), own, ofParameters, info.encoder.encodeValue(preset));
  }

  /** Null unless the names were compiled in. */
  static Parameter[] listParameters(Executable executable) {
    DexAnnotation data =
        AnnotationSet.ofMethod(addressOf(executable)).findSystem("MethodParameters");
    if (data == null) {
      return null;
    }
    Object[] names = (Object[]) data.get("names");
    Object[] flags = (Object[]) data.get("accessFlags");
    var parameters = new Parameter[names.length];
    for (int index = 0; index < parameters.length; ++index) {
      parameters[index] =
          new Parameter((String) names[index], (Integer) flags[index], executable, index);
    }
    return parameters;
  }

  public static RecordComponent[] listComponents(Class<?> owner) {
    ClassInfo info = ClassInfo.of(owner);
    DexAnnotation data = info.annotations.findSystem("Record");
    Class<?>[] types = data.getClasses("componentTypes");
    var components = new RecordComponent[types.length];
    for (int index = 0; index < types.length; ++index) {
      var component = new RecordComponentPatch();
      component.clazz = owner;
      component.name = ((String) getElement(data, "componentNames", index)).intern();
      component.type = types[index];
      int accessor =
          Metadata.findMethod(owner, component.name, "()" + component.type.descriptorString());
      if (accessor != 0) {
        component.accessor = ((Method) newExecutable(owner, component.name, accessor)).copy();
      }
      if (getElement(data, "componentSignatures", index) instanceof DexAnnotation signature) {
        component.signature = signature.joinValue();
      }
      // The JDK's parser skips those that are not retained at run time.
      if (getElement(data, "componentAnnotations", index) instanceof Object[] annotations) {
        component.annotations = info.encoder.encodeSet(annotations);
      }
      components[index] = (RecordComponent) (Object) component;
    }
    return components;
  }

  private static Object getElement(DexAnnotation annotation, String name, int index) {
    return annotation.get(name) instanceof Object[] values && index < values.length
        ? values[index]
        : null;
  }
}
