import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Expands the JDK's shorthands for making a VarHandle, into calls that KnownHandle knows. */
final class HandleFactories {
  private static final String RESULT = ")L" + VarHandleLowering.VAR_HANDLE + ";";
  private static final String FIND = "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/Class;";

  private HandleFactories() {}

  static void expandIn(ClassNode node) {
    for (MethodNode method : node.methods) {
      if (!method.name.equals("<clinit>")) {
        continue;
      }
      propagateClasses(method);
      List<AbstractInsnNode> code = getCode(method);
      for (int index = 0; index < code.size(); ++index) {
        if (!(code.get(index) instanceof MethodInsnNode call) || !call.desc.endsWith(RESULT)) {
          continue;
        }
        if (call.owner.equals("jdk/internal/invoke/MhUtil")) {
          expandFind(node, method, call, code.get(index - 2));
        } else if (call.owner.equals(node.name)) {
          expandView(node, method, call);
        }
      }
    }
  }

  /** The instructions, without labels and lines. */
  static List<AbstractInsnNode> getCode(MethodNode method) {
    return Arrays.stream(method.instructions.toArray()).filter(i -> i.getOpcode() >= 0).toList();
  }

  /** Replaces the reads of a local that holds a class literal, in straight code after its store. */
  private static void propagateClasses(MethodNode method) {
    Map<Integer, LdcInsnNode> literals = new HashMap<>();
    for (AbstractInsnNode step : method.instructions.toArray()) {
      if (step instanceof FrameNode) {
        literals.clear();
      } else if (step instanceof VarInsnNode store && store.getOpcode() == ASTORE) {
        literals.put(store.var,
            store.getPrevious() instanceof LdcInsnNode load && load.cst instanceof Type
                ? load
                : null);
      } else if (step instanceof VarInsnNode read
          && read.getOpcode() == ALOAD
          && literals.get(read.var) instanceof LdcInsnNode literal) {
        method.instructions.set(read, literal.clone(Map.of()));
      }
    }
  }

  /** MhUtil.findVarHandle takes a lookup first, and may leave out the lookup's own class. */
  private static void expandFind(
      ClassNode node, MethodNode method, MethodInsnNode call, AbstractInsnNode name) {
    if (!(name instanceof LdcInsnNode load && load.cst instanceof String)) {
      return;
    }
    if (Type.getArgumentCount(call.desc) == 3) {
      method.instructions.insertBefore(name, new LdcInsnNode(Type.getObjectType(node.name)));
    }
    method.instructions.set(call, new MethodInsnNode(
        INVOKEVIRTUAL, VarHandleLowering.LOOKUP, "findVarHandle", FIND + RESULT));
  }

  /** Inlines a helper that only adds a byte order to its argument. */
  private static void expandView(ClassNode node, MethodNode method, MethodInsnNode call) {
    for (MethodNode helper : node.methods) {
      List<AbstractInsnNode> body = getCode(helper);
      if (helper.name.equals(call.name)
          && helper.desc.equals(call.desc)
          && Type.getArgumentCount(call.desc) == 1
          && body.stream().map(AbstractInsnNode::getOpcode).toList()
              .equals(List.of(ALOAD, GETSTATIC, INVOKESTATIC, ARETURN))) {
        method.instructions.insertBefore(call, body.get(1).clone(Map.of()));
        method.instructions.set(call, body.get(2).clone(Map.of()));
      }
    }
  }
}
