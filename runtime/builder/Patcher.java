import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Merges one patch into its target, by the rules that dexrt.patch.Patch gives. */
final class Patcher {
  private static final int VISIBILITY = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE;
  private static final int IMPLEMENTATION = ACC_NATIVE | ACC_SYNCHRONIZED;
  private static final String LAMBDA = "lambda$";

  private final ClassNode patch;
  private final ClassNode target;
  private final Map<String, Object> constants;

  Patcher(ClassNode patch, ClassNode target, Map<String, Object> constants) {
    this.patch = patch;
    this.target = target;
    this.constants = constants;
  }

  void apply() {
    patch.fields.forEach(this::mergeField);
    patch.methods.forEach(this::keepOriginal);
    patch.methods.forEach(this::mergeMethod);
  }

  private void mergeField(FieldNode field) {
    FieldNode existing = target.fields.stream()
        .filter(f -> f.name.equals(field.name) && f.desc.equals(field.desc))
        .findAny().orElse(null);
    boolean isAlias = has(field.invisibleAnnotations, "Alias");
    if (!isAlias && !has(field.invisibleAnnotations, "Replace")) {
      check(existing == null, field.name, "exists already");
      if (field.value == null) {
        target.fields.add(field);
      }
      return;
    }
    check(existing != null && sameKind(existing.access, field.access), field.name, "is missing");
    if (isAlias) {
      existing.access = widen(existing.access, field.access);
      if (!isSetOnlyByInitializer(field)) {
        existing.access &= ~ACC_FINAL;
      }
    } else {
      check(field.value != null, field.name, "needs a constant value");
      existing.value = field.value;
      constants.put(target.name + "." + field.name, field.value);
    }
  }

  private boolean isSetOnlyByInitializer(FieldNode field) {
    List<MethodNode> writers = patch.methods.stream().filter(m -> writes(m, field)).toList();
    return writers.size() == 1 && has(writers.get(0).invisibleAnnotations, "Initializer");
  }

  private static boolean writes(MethodNode method, FieldNode field) {
    return Arrays.stream(method.instructions.toArray()).anyMatch(step ->
        step instanceof FieldInsnNode put && put.getOpcode() == PUTSTATIC
            && put.name.equals(field.name));
  }

  private void keepOriginal(MethodNode method) {
    AnnotationNode original = Annotations.find(method.invisibleAnnotations, "Original");
    if (original != null) {
      MethodNode existing = requireMethod((String) Annotations.get(original, "value"), method);
      var copy = new MethodNode();
      existing.accept(copy);
      copy.name = method.name;
      copy.desc = method.desc;
      copy.exceptions = method.exceptions;
      copy.access = method.access & ~IMPLEMENTATION | existing.access & IMPLEMENTATION;
      target.methods.add(copy);
    }
  }

  private void mergeMethod(MethodNode method) {
    List<AnnotationNode> marks = method.invisibleAnnotations;
    method.invisibleAnnotations = null;
    adaptCode(method);
    if (has(marks, "Initializer")) {
      check(method.desc.equals("()V"), method.name, "cannot be an initializer");
      replace(requireMethod("<clinit>", method), method);
    } else if (has(marks, "Replace")) {
      replace(requireMethod(method.name, method), method);
    } else if (has(marks, "Alias")) {
      MethodNode existing = requireMethod(method.name, method);
      existing.access = widen(existing.access, method.access);
    } else if (!has(marks, "Original") && !isDefaultConstructor(method)) {
      check(!method.name.equals("<clinit>"), method.name, "must be written as an @Initializer");
      check(findMethod(method.name, method.desc) == null, method.name, "exists already");
      target.methods.add(method);
    }
  }

  private static void replace(MethodNode existing, MethodNode method) {
    existing.access = existing.access & ~IMPLEMENTATION | method.access & IMPLEMENTATION;
    existing.instructions = method.instructions;
    existing.tryCatchBlocks = method.tryCatchBlocks;
    existing.maxLocals = method.maxLocals;
    existing.maxStack = method.maxStack;
    existing.localVariables = null;
    existing.visibleLocalVariableAnnotations = null;
    existing.invisibleLocalVariableAnnotations = null;
  }

  /** Keeps lambdas apart from the target's, and removes lines that belong to another file. */
  private void adaptCode(MethodNode method) {
    method.name = renameLambda(method.name);
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LineNumberNode) {
        method.instructions.remove(instruction);
      } else if (instruction instanceof InvokeDynamicInsnNode site
          && site.bsmArgs[1] instanceof Handle body) {
        site.bsmArgs[1] = new Handle(body.getTag(), body.getOwner(), renameLambda(body.getName()),
            body.getDesc(), body.isInterface());
      }
    }
  }

  private static String renameLambda(String name) {
    return name.startsWith(LAMBDA) ? name + "$patch" : name;
  }

  private static boolean isDefaultConstructor(MethodNode method) {
    return method.name.equals("<init>") && method.desc.equals("()V");
  }

  private MethodNode findMethod(String name, String descriptor) {
    return target.methods.stream()
        .filter(m -> m.name.equals(name) && m.desc.equals(descriptor))
        .findAny().orElse(null);
  }

  private MethodNode requireMethod(String name, MethodNode like) {
    MethodNode found = findMethod(name, like.desc);
    check(found != null && sameKind(found.access, like.access), name + like.desc, "is missing");
    return found;
  }

  private static boolean sameKind(int access, int other) {
    return (access & ACC_STATIC) == (other & ACC_STATIC);
  }

  private static int widen(int access, int wanted) {
    List<Integer> order = List.of(ACC_PRIVATE, 0, ACC_PROTECTED, ACC_PUBLIC);
    return order.indexOf(wanted & VISIBILITY) > order.indexOf(access & VISIBILITY)
        ? access & ~VISIBILITY | wanted & VISIBILITY
        : access;
  }

  private static boolean has(List<AnnotationNode> annotations, String name) {
    return Annotations.find(annotations, name) != null;
  }

  private void check(boolean condition, String member, String fault) {
    if (!condition) {
      throw new BuildException(patch.sourceFile + ": " + target.name + "." + member + " " + fault);
    }
  }
}
