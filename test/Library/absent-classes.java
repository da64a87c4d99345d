// A member that names an absent class does not hide the others, but cannot be listed.
// REQUIRES: core
// RUN: rm -rf %t && %jdk/bin/javac -d %t %s && rm %t/Absent.class
// RUN: dexc %t/*.class --run | FileCheck %s

class Absent {}

class Main {
  int present;
  Absent field;

  private static Absent make() {
    return null;
  }

  public static void main(String[] arguments) throws Exception {
    // CHECK: int Main.present
    System.out.println(Main.class.getDeclaredField("present"));
    // CHECK-NEXT: public static void Main.main
    System.out.println(Main.class.getDeclaredMethod("main", String[].class));
    // CHECK-NEXT: 10 1
    System.out.println(Main.class.getMethods().length + " " + Main.class.getDeclaredConstructors().length);
    // CHECK-COUNT-2: java.lang.NoClassDefFoundError: Absent
    for (Runnable list : new Runnable[] {Main.class::getDeclaredFields, Main.class::getDeclaredMethods}) {
      try {
        list.run();
      } catch (NoClassDefFoundError error) {
        System.out.println(error);
      }
    }
  }
}
