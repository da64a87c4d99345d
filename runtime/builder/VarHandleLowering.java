import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.SWAP;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Turns calls on VarHandles in static final fields into Unsafe accesses.
 *
 * <pre>
 *   NEXT = lookup.findVarHandle(Node.class, "next", Node.class);
 *   NEXT.compareAndSet(node, a, b);
 * </pre>
 *
 * becomes, once the compiler has inlined the accessor that is made for the call,
 *
 * <pre>
 *   NEXT$offset = unsafe.objectFieldOffset(Node.class, "next");
 *   unsafe.compareAndSetReference(node, NEXT$offset, a, b);
 * </pre>
 */
final class VarHandleLowering {
  static final String VAR_HANDLE = "java/lang/invoke/VarHandle";
  static final String LOOKUP = "java/lang/invoke/MethodHandles$Lookup";

  private final ClassSet classes;
  private final List<ClassNode> users;
  private final Map<String, KnownHandle> handles = new LinkedHashMap<>();
  /** The handles that some code still needs as objects. */
  private final Set<KnownHandle> escaping = new HashSet<>();

  VarHandleLowering(ClassSet classes) {
    this.classes = classes;
    users = classes.editThoseMentioning(List.of(VAR_HANDLE));
  }

  void run() throws AnalyzerException {
    for (ClassNode node : users) {
      HandleFactories.expandIn(node);
      for (KnownHandle handle : KnownHandle.findIn(node)) {
        handles.put(node.name + "." + handle.getName(), handle);
      }
    }
    for (ClassNode node : users) {
      for (MethodNode method : List.copyOf(node.methods)) {
        if (readsHandle(method)) {
          lowerCalls(node, method);
        }
      }
    }
    for (KnownHandle handle : handles.values()) {
      handle.rewriteCreation(escaping.contains(handle));
    }
    for (ClassNode node : handles.values().stream().map(KnownHandle::getHolder).toList()) {
      node.methods.forEach(VarHandleLowering::removeIdleLookup);
      node.methods.removeIf(SetUpRemoval::isEmptyInitializer);
    }
  }

  private KnownHandle getHandleReadBy(AbstractInsnNode instruction) {
    if (!(instruction instanceof FieldInsnNode read)
        || read.getOpcode() != GETSTATIC
        || !read.desc.contains(VAR_HANDLE)) {
      return null;
    }
    // The code may name a class that only inherits the field.
    for (String owner = read.owner; owner != null; owner = classes.edit(owner).superName) {
      if (handles.get(owner + "." + read.name) instanceof KnownHandle handle) {
        return handle;
      }
      if (classes.edit(owner).fields.stream().anyMatch(field -> field.name.equals(read.name))) {
        break;
      }
    }
    return null;
  }

  private boolean readsHandle(MethodNode method) {
    return Arrays.stream(method.instructions.toArray()).anyMatch(i -> getHandleReadBy(i) != null);
  }

  private void lowerCalls(ClassNode node, MethodNode method) throws AnalyzerException {
    Frame<SourceValue>[] frames =
        new Analyzer<>(new SourceInterpreter()).analyze(node.name, method);
    AbstractInsnNode[] code = method.instructions.toArray();
    for (int index = 0; index < code.length; ++index) {
      if (!(code[index] instanceof MethodInsnNode call)
          || call.getOpcode() != INVOKEVIRTUAL
          || !call.owner.equals(VAR_HANDLE)) {
        continue;
      }
      int receiver = frames[index].getStackSize() - 1 - Type.getArgumentTypes(call.desc).length;
      Set<AbstractInsnNode> sources = frames[index].getStack(receiver).insns;
      AbstractInsnNode read = sources.size() == 1 ? sources.iterator().next() : null;
      KnownHandle handle = getHandleReadBy(read);
      if (handle != null && handle.canLower(call.name)) {
        // A null holds the handle's place, which the stack frames in between describe.
        method.instructions.set(read, new InsnNode(ACONST_NULL));
        method.instructions.insert(call, discardBelow(Type.getReturnType(call.desc)));
        method.instructions.set(call, handle.callAccessor(call.name, call.desc));
      }
    }
    method.instructions.forEach(instruction -> escaping.add(getHandleReadBy(instruction)));
  }

  private static InsnList discardBelow(Type top) {
    int[][] bySize = {{POP}, {SWAP, POP}, {DUP2_X1, POP2, POP}};
    var code = new InsnList();
    Arrays.stream(bySize[top.getSize()]).forEach(opcode -> code.add(new InsnNode(opcode)));
    return code;
  }

  /** Spares an initializer the stack walk of {@code MethodHandles.lookup()}. */
  private static void removeIdleLookup(MethodNode method) {
    List<MethodInsnNode> calls = Arrays.stream(method.instructions.toArray())
        .filter(MethodInsnNode.class::isInstance)
        .map(MethodInsnNode.class::cast)
        .filter(call -> call.owner.equals(LOOKUP) || call.desc.contains(LOOKUP))
        .toList();
    boolean usesField = Arrays.stream(method.instructions.toArray())
        .anyMatch(i -> i instanceof FieldInsnNode field && field.desc.contains(LOOKUP));
    if (method.name.equals("<clinit>")
        && !usesField
        && calls.stream().allMatch(call -> call.name.equals("lookup"))) {
      calls.forEach(call -> method.instructions.set(call, new InsnNode(ACONST_NULL)));
    }
  }
}
