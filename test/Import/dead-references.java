// Which methods may lose an object after its last use.
// REQUIRES: core
// RUN: dexc %s --emit=dex -o %t.jar
// RUN: dex-translate --import-dex %t.jar --whole-program | FileCheck %s
// RUN: dex-translate --import-dex %t.jar --whole-program -O1 | FileCheck %s --check-prefix=NONE
// RUN: dex-translate --import-dex %t.jar | FileCheck %s --check-prefix=NONE
// NONE-NOT: dead_reference_safe

class Main {
  // CHECK: "LMain;->fills()V"() locals heat
  static void fills() {
    try {
      System.out.println(new long[Integer.MAX_VALUE - 8].length);
    } catch (OutOfMemoryError e) {
      System.out.println("full");
    }
  }

  // CHECK: "LMain;->main{{.*}} locals dead_reference_safe
  public static void main(String[] args) {
    fills();
  }
}
