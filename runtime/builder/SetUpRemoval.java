import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Removes what only HotSpot needs at start-up: calls that bind natives or restore archived objects,
 * and fields that hide a constant from javac. A class left without an initializer needs no checks.
 */
final class SetUpRemoval {
  private static final Set<String> CALLS =
      Set.of("registerNatives", "initIDs", "initNative", "initializeFromArchive");

  private final Map<String, Object> constants;

  SetUpRemoval(Map<String, Object> constants) {
    this.constants = constants;
  }

  void applyTo(ClassSet classes) {
    Set<String> names = new HashSet<>(CALLS);
    constants.keySet().forEach(field -> names.add(field.substring(field.indexOf('.') + 1)));
    for (ClassNode node : classes.editThoseMentioning(names)) {
      node.methods.forEach(this::rewrite);
      node.methods.removeIf(SetUpRemoval::isEmptyInitializer);
    }
  }

  static boolean isEmptyInitializer(MethodNode method) {
    return method.name.equals("<clinit>")
        && Arrays.stream(method.instructions.toArray())
            .allMatch(step -> step.getOpcode() < 0 || step.getOpcode() == RETURN);
  }

  private void rewrite(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call
          && call.getOpcode() == INVOKESTATIC
          && CALLS.contains(call.name)
          && call.desc.endsWith("V")) {
        for (Type argument : Type.getArgumentTypes(call.desc)) {
          method.instructions.insert(call, discard(argument));
        }
        method.instructions.remove(call);
      } else if (instruction instanceof FieldInsnNode field) {
        Object value = constants.get(field.owner + "." + field.name);
        if (value != null) {
          method.instructions.set(field, field.getOpcode() == GETSTATIC
              ? new LdcInsnNode(value)
              : discard(Type.getType(field.desc)));
        }
      }
    }
  }

  private static InsnNode discard(Type type) {
    return new InsnNode(type.getSize() == 2 ? POP2 : POP);
  }
}
