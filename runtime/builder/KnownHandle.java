import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A static final VarHandle whose initializer shows what it accesses. */
final class KnownHandle {
  private enum Kind {
    FIELD("findVarHandle", 3, 1),
    STATIC("findStaticVarHandle", 3, 0),
    ARRAY("arrayElementVarHandle", 1, 2),
    VIEW("byteArrayViewVarHandle", 2, 2);

    final String factory;
    final int factoryArguments;
    final int coordinates;

    Kind(String factory, int factoryArguments, int coordinates) {
      this.factory = factory;
      this.factoryArguments = factoryArguments;
      this.coordinates = coordinates;
    }
  }

  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type UNSAFE = Type.getObjectType("jdk/internal/misc/Unsafe");
  private static final Method GET_UNSAFE = new Method("getUnsafe", UNSAFE, new Type[0]);
  private static final Pattern MODE =
      Pattern.compile("(.*?)((?:Volatile|Acquire|Release|Opaque|Plain)?)");
  private static final Map<String, Type> UNBOXED = Map.of(
      "java/lang/Boolean", Type.BOOLEAN_TYPE, "java/lang/Byte", Type.BYTE_TYPE,
      "java/lang/Character", Type.CHAR_TYPE, "java/lang/Short", Type.SHORT_TYPE,
      "java/lang/Integer", Type.INT_TYPE, "java/lang/Long", Type.LONG_TYPE,
      "java/lang/Float", Type.FLOAT_TYPE, "java/lang/Double", Type.DOUBLE_TYPE);

  private final ClassNode holder;
  private final MethodNode initializer;
  private final FieldNode field;
  private final Kind kind;
  /** From the factory's first argument to the store. */
  private final List<AbstractInsnNode> creation;
  /** The class of the field, or the array type. */
  private final Type container;
  private final Type valueType;

  static List<KnownHandle> findIn(ClassNode holder) {
    List<KnownHandle> found = new ArrayList<>();
    for (MethodNode method : holder.methods) {
      if (!method.name.equals("<clinit>")) {
        continue;
      }
      List<AbstractInsnNode> code = HandleFactories.getCode(method);
      for (int index = 0; index < code.size(); ++index) {
        for (Kind kind : Kind.values()) {
          if (calls(code.get(index), kind.factory)) {
            int store = index + (calls(code.get(index + 1), "withInvokeExactBehavior") ? 2 : 1);
            List<AbstractInsnNode> creation =
                code.subList(index - kind.factoryArguments, store + 1);
            FieldNode field = getFinalFieldStoredBy(code.get(store), holder);
            if (field != null && hasConstantArguments(kind, creation)) {
              found.add(new KnownHandle(holder, method, field, kind, creation));
            }
          }
        }
      }
    }
    return found;
  }

  private KnownHandle(ClassNode holder, MethodNode initializer, FieldNode field, Kind kind,
      List<AbstractInsnNode> creation) {
    this.holder = holder;
    this.initializer = initializer;
    this.field = field;
    this.kind = kind;
    this.creation = creation;
    container = getClassConstant(creation.get(0));
    valueType = hasOffset()
        ? getClassConstant(creation.get(2))
        : Type.getType(container.getDescriptor().substring(1));
  }

  ClassNode getHolder() {
    return holder;
  }

  String getName() {
    return field.name;
  }

  boolean canLower(String mode) {
    return kind == Kind.VIEW
        ? mode.equals("get") || mode.equals("set")
        : Arrays.stream(VarHandle.AccessMode.values()).anyMatch(m -> m.methodName().equals(mode));
  }

  /** A call of a static method that does what the handle would. */
  MethodInsnNode callAccessor(String mode, String descriptor) {
    String name = field.name + "$" + mode;
    if (holder.methods.stream().noneMatch(m -> m.name.equals(name) && m.desc.equals(descriptor))) {
      int access = ACC_STATIC | ACC_SYNTHETIC | field.access & ACC_PUBLIC;
      var accessor = new MethodNode(access, name, descriptor, null, null);
      var code = new GeneratorAdapter(accessor, access, name, descriptor);
      if (kind == Kind.FIELD) {
        emitNullCheck(code, accessor);
      }
      emitAccess(code, mode);
      holder.methods.add(accessor);
    }
    return new MethodInsnNode(INVOKESTATIC, holder.name, name, descriptor, false);
  }

  /** Has the initializer find the field's offset, and make the handle only if it is needed. */
  void rewriteCreation(boolean keepHandle) {
    var prologue = new MethodNode();
    var code = new GeneratorAdapter(prologue, ACC_STATIC, "<clinit>", "()V");
    if (hasOffset()) {
      int access = ACC_PRIVATE | ACC_STATIC | ACC_FINAL | ACC_SYNTHETIC;
      holder.fields.add(new FieldNode(access, getOffsetName(), "J", null, null));
      code.invokeStatic(UNSAFE, GET_UNSAFE);
      code.push(container);
      creation.get(1).accept(code);
      code.invokeVirtual(UNSAFE, Method.getMethod("long objectFieldOffset(Class, String)"));
      code.putStatic(Type.getObjectType(holder.name), getOffsetName(), Type.LONG_TYPE);
      if (!keepHandle) {
        code.visitInsn(POP); // The Lookup.
      }
    }
    initializer.instructions.insertBefore(creation.get(0), prologue.instructions);
    if (!keepHandle) {
      creation.forEach(initializer.instructions::remove);
      holder.fields.remove(field);
    }
  }

  private void emitAccess(GeneratorAdapter code, String mode) {
    code.invokeStatic(UNSAFE, GET_UNSAFE);
    emitLocation(code);
    Type stored = isReference(valueType) ? OBJECT : valueType;
    List<Type> parameters = new ArrayList<>(List.of(OBJECT, Type.LONG_TYPE));
    for (int index = kind.coordinates; index < code.getArgumentTypes().length; ++index) {
      code.loadArg(index);
      convert(code, code.getArgumentTypes()[index], stored);
      parameters.add(stored);
    }

    Matcher parts = MODE.matcher(mode);
    parts.matches();
    boolean isStore = parts.group(1).equals("set");
    String type = stored == OBJECT ? "reference" : stored.getClassName();
    String name = (isStore ? "put" : parts.group(1))
        + Character.toUpperCase(type.charAt(0)) + type.substring(1) + parts.group(2);
    if (kind == Kind.VIEW) {
      name += "Unaligned";
      code.push(creation.get(1) instanceof FieldInsnNode order && order.name.equals("BIG_ENDIAN"));
      parameters.add(Type.BOOLEAN_TYPE);
    }
    Type result =
        isStore ? Type.VOID_TYPE : mode.contains("ompareAndSet") ? Type.BOOLEAN_TYPE : stored;
    code.invokeVirtual(UNSAFE, new Method(name, result, parameters.toArray(Type[]::new)));
    if (code.getReturnType() != Type.VOID_TYPE) {
      convert(code, result, code.getReturnType());
    }
    code.returnValue();
  }

  private static void emitNullCheck(GeneratorAdapter code, MethodNode accessor) {
    var notNull = new Label();
    code.loadArg(0);
    code.ifNonNull(notNull);
    code.visitInsn(ACONST_NULL);
    code.throwException();
    code.mark(notNull);
    accessor.visitFrame(F_SAME, 0, null, 0, null);
  }

  /** Checks the coordinates, and pushes the base and the offset. */
  private void emitLocation(GeneratorAdapter code) {
    if (kind == Kind.STATIC) {
      code.push(container);
    } else {
      code.loadArg(0);
    }
    if (hasOffset()) {
      code.getStatic(Type.getObjectType(holder.name), getOffsetName(), Type.LONG_TYPE);
      return;
    }
    Type element = kind == Kind.VIEW ? Type.BYTE_TYPE : valueType;
    int size = getSize(element);
    emitBoundsCheck(code, element, 0);
    if (kind == Kind.VIEW) {
      emitBoundsCheck(code, element, getSize(valueType) - 1);
    }
    code.loadArg(1);
    code.cast(Type.INT_TYPE, Type.LONG_TYPE);
    code.push((long) size);
    code.math(GeneratorAdapter.MUL, Type.LONG_TYPE);
    code.push(size == 8 ? 16L : 12L); // abi::getArrayDataOffset
    code.math(GeneratorAdapter.ADD, Type.LONG_TYPE);
  }

  /** Loads an element for the checks alone, which the compiler knows how to remove. */
  private static void emitBoundsCheck(GeneratorAdapter code, Type element, int distance) {
    code.loadArg(0);
    code.loadArg(1);
    code.push(distance);
    code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    code.arrayLoad(element);
    code.visitInsn(element.getSize() == 2 ? POP2 : POP);
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (isReference(from)) {
      code.unbox(to);
    } else if (isReference(to)) {
      code.valueOf(from);
    } else {
      code.cast(from, to);
    }
  }

  private boolean hasOffset() {
    return kind == Kind.FIELD || kind == Kind.STATIC;
  }

  private String getOffsetName() {
    return field.name + "$offset";
  }

  private static boolean isReference(Type type) {
    return type.getSort() >= Type.ARRAY;
  }

  private static int getSize(Type type) {
    return switch (type.getSort()) {
      case Type.BOOLEAN, Type.BYTE -> 1;
      case Type.CHAR, Type.SHORT -> 2;
      default -> 4 * type.getSize();
    };
  }

  private static boolean calls(AbstractInsnNode instruction, String name) {
    return instruction instanceof MethodInsnNode call
        && call.owner.startsWith("java/lang/invoke/")
        && call.name.equals(name);
  }

  private static FieldNode getFinalFieldStoredBy(AbstractInsnNode instruction, ClassNode holder) {
    return instruction instanceof FieldInsnNode store
            && store.getOpcode() == PUTSTATIC
            && store.owner.equals(holder.name)
        ? holder.fields.stream()
            .filter(f -> f.name.equals(store.name) && (f.access & ACC_FINAL) != 0)
            .findAny().orElse(null)
        : null;
  }

  private static boolean hasConstantArguments(Kind kind, List<AbstractInsnNode> creation) {
    AbstractInsnNode second = creation.get(1);
    return getClassConstant(creation.get(0)) != null
        && switch (kind) {
          case FIELD, STATIC ->
              second instanceof LdcInsnNode && getClassConstant(creation.get(2)) != null;
          case ARRAY -> true;
          // Both targets are little-endian.
          case VIEW -> second instanceof FieldInsnNode order
              ? order.owner.equals("java/nio/ByteOrder")
              : second instanceof MethodInsnNode call && call.name.equals("nativeOrder");
        };
  }

  private static Type getClassConstant(AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode read && read.name.equals("TYPE")) {
      return UNBOXED.get(read.owner);
    }
    return instruction instanceof LdcInsnNode load && load.cst instanceof Type type ? type : null;
  }
}
