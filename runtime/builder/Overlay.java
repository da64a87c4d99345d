import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/** The compiled classes of runtime/java: patches to the JDK's classes, and new ones. */
final class Overlay {
  private final ClassSet classes;
  /** From each patch to the class that it changes. */
  private final Map<String, String> targets = new HashMap<>();
  private final Map<String, Object> constants = new HashMap<>();

  Overlay(ClassSet classes) {
    this.classes = classes;
    for (String name : classes.getNames()) {
      AnnotationNode patch = Annotations.find(classes.edit(name).invisibleAnnotations, "Patch");
      if (patch != null) {
        targets.put(name, Annotations.get(patch, "value") instanceof Type type
            ? type.getInternalName()
            : String.valueOf(Annotations.get(patch, "name")).replace('.', '/'));
      }
    }
  }

  /** The fields that became constants, as {@code owner.name}. Known after {@link #applyTo}. */
  Map<String, Object> getConstants() {
    return constants;
  }

  /** Returns the nests that it changed or added. */
  Set<String> applyTo(ClassSet library) {
    Set<String> nests = new HashSet<>();
    for (String name : classes.getNames()) {
      if (name.startsWith(Annotations.PACKAGE)) {
        continue;
      }
      ClassNode node = withTargetNames(classes.edit(name));
      nests.add(ClassSet.getNest(node.name));
      drop(node, library);
      if (targets.containsKey(name)) {
        if (!library.contains(node.name)) {
          throw new BuildException(name + ": the JDK has no class " + node.name);
        }
        new Patcher(node, library.edit(node.name), constants).apply();
      } else if (targets.containsKey(ClassSet.getNest(name))) {
        throw new BuildException(name + ": a patch cannot have nested classes");
      } else if (library.contains(name)) {
        throw new BuildException(name + ": the JDK has this class; patch it instead");
      } else {
        library.add(node);
      }
    }
    return nests;
  }

  /** In all overlay code, a patch stands for its target. */
  private ClassNode withTargetNames(ClassNode node) {
    var renamed = new ClassNode();
    node.accept(new ClassRemapper(renamed, new SimpleRemapper(Opcodes.ASM9, targets)));
    return renamed;
  }

  private static void drop(ClassNode node, ClassSet library) {
    AnnotationNode drop = Annotations.find(node.invisibleAnnotations, "Drop");
    if (drop == null) {
      return;
    }
    for (Object expression : (List<?>) Annotations.get(drop, "value")) {
      List<String> doomed = library.getNames().stream()
          .filter(Pattern.compile((String) expression).asMatchPredicate())
          .toList();
      if (doomed.isEmpty()) {
        throw new BuildException(node.sourceFile + ": no class matches " + expression);
      }
      doomed.forEach(library::remove);
    }
    node.invisibleAnnotations.remove(drop);
  }
}
