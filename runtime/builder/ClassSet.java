import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Class files by internal name. Only those that are asked for are parsed and written again. */
final class ClassSet {
  private final SortedMap<String, byte[]> files = new TreeMap<>();
  private final Map<String, ClassNode> parsed = new HashMap<>();

  /** The top-level class, which D8 must see together with all that are nested in it. */
  static String getNest(String name) {
    int dollar = name.indexOf('$');
    return dollar < 0 ? name : name.substring(0, dollar);
  }

  void add(byte[] file) {
    files.put(new ClassReader(file).getClassName(), file);
  }

  void add(ClassNode node) {
    add(write(node));
  }

  void remove(String name) {
    files.remove(name);
    parsed.remove(name);
  }

  boolean contains(String name) {
    return files.containsKey(name);
  }

  List<String> getNames() {
    return List.copyOf(files.keySet());
  }

  /** The class, open to changes. */
  ClassNode edit(String name) {
    return parsed.computeIfAbsent(name, key -> {
      var node = new ClassNode();
      new ClassReader(files.get(name)).accept(node, 0);
      return node;
    });
  }

  /** Every class that may use one of the names, and some that do not. */
  List<ClassNode> editThoseMentioning(Collection<String> names) {
    return files.keySet().stream()
        .filter(name -> parsed.containsKey(name) || mentions(files.get(name), names))
        .map(this::edit)
        .toList();
  }

  SortedMap<String, Integer> getNestSizes() {
    SortedMap<String, Integer> sizes = new TreeMap<>();
    files.forEach((name, file) -> sizes.merge(getNest(name), file.length, Integer::sum));
    return sizes;
  }

  SortedMap<String, byte[]> toBytes() {
    SortedMap<String, byte[]> result = new TreeMap<>(files);
    parsed.forEach((name, node) -> result.put(name, write(node)));
    return result;
  }

  private static boolean mentions(byte[] file, Collection<String> names) {
    return names.stream().anyMatch(new String(file, StandardCharsets.ISO_8859_1)::contains);
  }

  /** Every edit leaves the stack frames valid, so they are not computed again. */
  static byte[] write(ClassNode node) {
    var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    return writer.toByteArray();
  }
}
