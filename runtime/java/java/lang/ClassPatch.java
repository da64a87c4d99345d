package java.lang;

import dexrt.Calls;
import dexrt.ClassInfo;
import dexrt.Metadata;
import dexrt.patch.Alias;
import dexrt.patch.Original;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.io.Serializable;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.ClassFileFormatVersion;
import java.lang.reflect.Modifier;
import java.security.ProtectionDomain;
import jdk.internal.loader.ClassLoaders;
import jdk.internal.misc.Unsafe;
import jdk.internal.reflect.ConstantPool;
import jdk.internal.reflect.ConstantPoolPatch;
import jdk.internal.reflect.Reflection;

/** A Class is data in the program, whose fields start as zero and are filled in when needed. */
@Patch(Class.class)
public final class ClassPatch<T> {
  private static final int KNOWN = 1;
  private static final int ARRAY = 2;
  private static final int PRIMITIVE = 4;
  private static final int INTERFACE = 8;
  private static final int CORE = 16;

  @Alias private transient String name;
  @Alias private transient Module module;
  @Alias private ClassLoader classLoader;
  @Alias private Class<?> componentType;
  @Alias private transient volatile T[] enumConstants;
  @Alias public transient Object classData;

  /** A set of the bits above. Once it is not zero, componentType is set. */
  private transient volatile int traits;
  private transient volatile ClassInfo info;

  public static ClassPatch<?> of(Class<?> type) {
    return (ClassPatch<?>) (Object) type;
  }

  public ClassInfo getInfo() {
    if (info == null) {
      // Only one may be seen, since it holds the constants of the annotations.
      Unsafe unsafe = Unsafe.getUnsafe();
      unsafe.compareAndSetReference(
          this, unsafe.objectFieldOffset(Class.class, "info"), null, new ClassInfo(self()));
    }
    return info;
  }

  public boolean isCore() {
    return has(CORE);
  }

  /** Gives a class that was defined at run time its loader. */
  public void adopt(ClassLoader loader, Object data) {
    classLoader = loader;
    classData = data;
    traits = loader == null ? KNOWN | CORE : KNOWN;
  }

  private Class<?> self() {
    return (Class<?>) (Object) this;
  }

  private boolean has(int trait) {
    int known = traits;
    return ((known == 0 ? loadTraits() : known) & trait) != 0;
  }

  private int loadTraits() {
    componentType = Metadata.component(self());
    return traits = KNOWN
        | (componentType != null ? ARRAY : 0)
        | (Metadata.isPrimitive(self()) ? PRIMITIVE : 0)
        | (Modifier.isInterface(Metadata.classFlags(self())) ? INTERFACE : 0)
        | (Metadata.isCore(self()) ? CORE : 0);
  }

  @Replace
  public boolean isArray() {
    return has(ARRAY);
  }

  @Replace
  public boolean isPrimitive() {
    return has(PRIMITIVE);
  }

  @Replace
  public boolean isInterface() {
    return has(INTERFACE);
  }

  @Replace
  public Class<?> getComponentType() {
    return isArray() ? componentType : null;
  }

  @Replace
  public boolean isHidden() {
    return false;
  }

  @Replace
  private String initClassName() {
    return name = Metadata.className(self());
  }

  @Replace
  public int getModifiers() {
    if (!has(ARRAY | PRIMITIVE)) {
      return getInfo().modifiers;
    }
    int visibility = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE;
    return Modifier.ABSTRACT | Modifier.FINAL
        | (isArray() ? componentType.getModifiers() & visibility : Modifier.PUBLIC);
  }

  @Replace
  private int getClassAccessFlagsRaw0() {
    return Reflection.getClassAccessFlags(self()) | (isInterface() ? 0 : AccessFlag.SUPER.mask());
  }

  /** Dex does not keep it. */
  @Replace
  private int getClassFileVersion0() {
    return ClassFileFormatVersion.latest().major();
  }

  @Replace
  public ClassLoader getClassLoader() {
    return getClassLoader0();
  }

  @Replace
  ClassLoader getClassLoader0() {
    if (classLoader == null && !isCore()) {
      classLoader = ClassLoaders.appClassLoader();
    }
    return classLoader;
  }

  @Original("getPackage")
  private native Package getPackageOfKnownLoader();

  @Replace
  public Package getPackage() {
    getClassLoader0();
    return getPackageOfKnownLoader();
  }

  @Replace
  public Module getModule() {
    if (module == null) {
      module = isCore() ? ModulePatch.getCore() : getClassLoader0().getUnnamedModule();
    }
    return module;
  }

  @Replace
  private static Class<?> forName0(
      String name, boolean initialize, ClassLoader loader, Class<?> caller)
      throws ClassNotFoundException {
    boolean isBuiltIn = loader == null || loader == ClassLoaders.appClassLoader();
    Class<?> type =
        isBuiltIn || name.startsWith("[") ? Metadata.findByName(name) : loader.loadClass(name);
    if (type == null || loader == null && !of(type).isCore()) {
      throw new ClassNotFoundException(name);
    }
    if (initialize) {
      Unsafe.getUnsafe().ensureClassInitialized(type);
    }
    return type;
  }

  @Replace
  static Class<?> getPrimitiveClass(String name) {
    return Metadata.primitive(name.equals("boolean") ? 'Z'
        : name.equals("long") ? 'J'
        : (char) (name.charAt(0) - 'a' + 'A'));
  }

  /** Spares enum sets, maps and valueOf the set-up of reflection. */
  @Replace
  @SuppressWarnings("unchecked")
  T[] getEnumConstantsShared() {
    if (enumConstants == null && self().isEnum()) {
      int values = Metadata.findMethod(self(), "values", "()[" + self().descriptorString());
      if (values == 0 || !Modifier.isStatic(Metadata.methodFlags(values))) {
        return null;
      }
      Unsafe.getUnsafe().ensureClassInitialized(self());
      try {
        enumConstants = (T[]) Calls.call(values, true, null, Calls.NO_ARGUMENTS);
      } catch (Throwable notAnEnum) {
        return null;
      }
    }
    return enumConstants;
  }

  @Replace
  private Class<?>[] getInterfaces0() {
    return isArray()
        ? new Class<?>[] {Cloneable.class, Serializable.class}
        : Metadata.interfaces(self());
  }

  @Replace
  private boolean isRecord0() {
    return getInfo().annotations.findSystem("Record") != null;
  }

  @Replace
  private Class<?>[] getDeclaredClasses0() {
    Class<?>[] members = getInfo().getClasses("MemberClasses", "value");
    return members == null ? new Class<?>[0] : members;
  }

  @Replace
  private Class<?>[] getPermittedSubclasses0() {
    return getInfo().getClasses("PermittedSubclasses", "value");
  }

  @Replace
  private Class<?> getDeclaringClass0() {
    return getInfo().getDeclaringClass();
  }

  @Replace
  private Object[] getEnclosingMethod0() {
    return getInfo().getEnclosingMethod();
  }

  @Replace
  private String getSimpleBinaryName0() {
    return getInfo().getInnerName();
  }

  @Replace
  private Class<?> getNestHost0() {
    return getInfo().getNestHost();
  }

  @Replace
  private Class<?>[] getNestMembers0() {
    return getInfo().getNestMembers();
  }

  @Replace
  private String getGenericSignature0() {
    return getInfo().annotations.getSignature();
  }

  @Replace
  byte[] getRawAnnotations() {
    return getInfo().encoder.encode(getInfo().annotations);
  }

  @Replace
  ConstantPool getConstantPool() {
    return ConstantPoolPatch.of(getInfo().encoder);
  }

  /** Dex has no type annotations. */
  @Replace
  byte[] getRawTypeAnnotations() {
    return null;
  }

  @Replace
  private static boolean desiredAssertionStatus0(Class<?> type) {
    return false;
  }

  @Original("getProtectionDomain")
  private native ProtectionDomain getUnlimitedDomain();

  @Replace
  public ProtectionDomain getProtectionDomain() {
    return isCore() ? getUnlimitedDomain() : ClassLoaderPatch.of(getClassLoader0()).defaultDomain;
  }
}
