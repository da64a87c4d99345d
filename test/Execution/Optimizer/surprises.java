// What the forecast cannot see, and what a profile did not see, arrives in the middle of hot loops.
// REQUIRES: core
// RUN: %agree --levels=2 --flag=--verify-each --flag=--check-allocation --runtime=-Xgc:stress %s
// RUN: %jdk/bin/java -cp %t.agree/classes Main > %t.expected

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: dexc %t.agree/program.jar --profile-generate --run -- calm
// RUN: dexc %t.agree/program.jar --profile-use=default.dexprof --verify-each --check-allocation \
// RUN:   --hgraph-stats -o program 2>&1 | FileCheck %s
// RUN: ./program | diff %t.expected -
// CHECK-DAG: core methods compiled anew
// CHECK-DAG: allocations sunk
// CHECK-DAG: methods split

import java.lang.reflect.Proxy;
import java.util.*;

class Main {
  public interface Shape {
    int area();
  }

  static class Square implements Shape {
    int side = 3;

    public int area() { return side * side; }
  }

  /** Only reflection makes one. It changes what the loop around it may have hoisted. */
  public static class Hidden extends Square {
    public int area() { return ++scale; }
  }

  public static class Reversed extends ArrayList<Shape> {
    public Iterator<Shape> iterator() {
      List<Shape> copy = new ArrayList<>(subList(0, size()));
      Collections.reverse(copy);
      return copy.iterator();
    }
  }

  static final class Tally {
    long sum;
    byte count;
    Tally inner;
  }

  static int scale = 1;
  static final List<Tally> kept = new ArrayList<>();

  static long total(List<Shape> shapes) {
    long sum = 0;
    for (Shape shape : shapes) sum = sum * 3 + shape.area() * scale;
    return sum;
  }

  /** Once an object has escaped, all must go on with the same one. */
  static long tally(List<Shape> shapes) {
    Tally tally = new Tally();
    tally.inner = new Tally();
    for (int i = 0; i < shapes.size(); i++) {
      int area = shapes.get(i).area();
      tally.sum += area;
      tally.count += 100;
      tally.inner.sum ^= tally.sum;
      if (area != 9) kept.add(tally);
    }
    return tally.sum + tally.count + tally.inner.sum;
  }

  static Object make(String name) throws Exception {
    return Class.forName("Main$" + name).getConstructor().newInstance();
  }

  @SuppressWarnings("unchecked")
  public static void main(String[] args) throws Exception {
    List<Shape> shapes = new ArrayList<>();
    for (int i = 0; i < 20; i++) shapes.add(new Square());
    Shape proxy = (Shape) Proxy.newProxyInstance(Main.class.getClassLoader(), new Class<?>[] {Shape.class},
        (self, method, arguments) -> scale % 5 == 0 ? shapes.remove(0).area() : 7);

    for (int round = 0; round < 400; round++) {
      List<Shape> list = shapes;
      if (args.length == 0 && round >= 380) {
        shapes.set(round % shapes.size(), round % 3 == 0 ? proxy : (Shape) make("Hidden"));
        if (round % 4 == 0) (list = (List<Shape>) make("Reversed")).addAll(shapes);
      }
      for (int repeat = 0; repeat < 3; repeat++) {
        try {
          long result = total(list) + tally(list);
          if (round >= 378) System.out.println(result + " " + kept.size() + " " + new HashSet<>(kept).size());
        } catch (ConcurrentModificationException e) {
          System.out.println(e.getStackTrace()[2].getMethodName());
        }
      }
    }
    System.out.println(kept.stream().mapToLong(t -> t.sum + t.count + t.inner.sum).sum());
  }
}
