// The program is compiled without its library, and linked with a later version
// of it. So its references resolve, and its classes are laid out, at run time.
// RUN: rm -rf %t && mkdir -p %t/old
// RUN: %jdk/bin/javac -d %t/old %s %S/Inputs/linking/compiled/lib/*.java
// RUN: dexc --emit=dex %t/old/Main*.class -o %t/main.jar
// RUN: dexc --emit=dex %S/Inputs/linking/linked/lib/*.java -o %t/lib.jar
// RUN: dex-translate %t/main.jar -o %t/main.o
// RUN: dex-translate %t/lib.jar -o %t/lib.o
// RUN: dexc %t/main.o %t/lib.o --main=Main -o %t/both
// RUN: env DEXRT_OPTIONS="-Xgc:stress -Xgc:verify" %t/both | FileCheck %s
// RUN: dexc %t/main.o --main=Main -o %t/alone
// RUN: %t/alone | FileCheck %s --check-prefix=ALONE
// RUN: %if aarch64 %{ dex-translate --target=aarch64 %t/main.jar -o %t/main.o \
// RUN:   && dex-translate --target=aarch64 %t/lib.jar -o %t/lib.o \
// RUN:   && dexc --target=aarch64 %t/main.o %t/lib.o --main=Main --run | FileCheck %s %}

import lib.Named;
import lib.Shape;

class Main {
  static class Square extends Shape {
    static final String KIND = "square";
    static int[] made = {0};
    final Object label = new StringBuilder("label");
    byte small = 1;
    double side = 1.5;

    Square() {
      sides++;
      made[0]++;
    }

    public double area() { return side * side; }
  }

  static class Tile extends Square {
    public String name() { return KIND + " tile " + label + small; }

    public String describe() { return super.describe() + "!"; }
  }

  static class Extender extends Shape.BecomesFinal {}

  static void show(java.util.concurrent.Callable<Object> action) {
    try {
      System.out.println(action.call());
    } catch (Exception | LinkageError e) {
      System.out.println(e);
    }
  }

  public static void main(String[] args) {
    // CHECK: nameless 2.25 4 new field AbstractMethodError
    // ALONE: java.lang.NoClassDefFoundError: lib/Shape
    show(() -> new Square().describe());
    // CHECK-NEXT: square tile label1 2.25 4 new field AbstractMethodError!
    // ALONE-NEXT: java.lang.NoClassDefFoundError: lib/Shape
    show(() -> new Tile().describe());
    // CHECK-NEXT: true false 3 [LMain$Tile;
    show(() -> {
      Object[] tiles = new Tile[] {new Tile()};
      return (tiles[0] instanceof Named) + " " + (tiles instanceof Named[][])
          + " " + Square.made[0] + " " + tiles.getClass().getName();
    });
    // CHECK-NEXT: empty, then moved
    show(() -> {
      Shape.registry = new StringBuilder().append(Shape.registry).append(", then moved");
      System.gc();
      return Shape.registry;
    });

    // CHECK-NEXT: java.lang.NoSuchFieldError: removedField
    show(() -> Shape.removedField);
    // CHECK-NEXT: java.lang.IllegalAccessError: class Main tried to access private field lib.Shape.becomesPrivate
    show(() -> Shape.becomesPrivate);
    // CHECK-NEXT: java.lang.IncompatibleClassChangeError: Expected non-static field lib.Shape.becomesStatic
    show(() -> new Square().becomesStatic);
    // CHECK-NEXT: java.lang.NoSuchMethodError: 'void lib.Shape.removedMethod()'
    show(() -> {
      Shape.removedMethod();
      return null;
    });
    // CHECK-NEXT: java.lang.InstantiationError: lib.Shape$BecomesAbstract
    show(() -> new Shape.BecomesAbstract());
    // CHECK-NEXT: java.lang.IncompatibleClassChangeError: class Main$Extender cannot inherit from final class lib.Shape$BecomesFinal
    show(() -> new Extender());
    // CHECK-NEXT: java.lang.ArithmeticException: / by zero
    // ALONE: java.lang.ArithmeticException: / by zero
    show(() -> {
      try {
        return 1 / args.length;
      } catch (Shape.Removed e) {
        return "caught";
      }
    });
  }
}
