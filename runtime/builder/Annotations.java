import java.util.List;
import org.objectweb.asm.tree.AnnotationNode;

/** Reads the annotations of the package dexrt.patch. */
final class Annotations {
  static final String PACKAGE = "dexrt/patch/";

  private Annotations() {}

  /** The annotation with this simple name, or null. */
  static AnnotationNode find(List<AnnotationNode> annotations, String name) {
    String descriptor = "L" + PACKAGE + name + ";";
    return annotations == null
        ? null
        : annotations.stream().filter(a -> a.desc.equals(descriptor)).findAny().orElse(null);
  }

  /** The value of an element, or null if it has its default. */
  static Object get(AnnotationNode annotation, String element) {
    for (int index = 0; annotation.values != null && index < annotation.values.size(); index += 2) {
      if (annotation.values.get(index).equals(element)) {
        return annotation.values.get(index + 1);
      }
    }
    return null;
  }
}
