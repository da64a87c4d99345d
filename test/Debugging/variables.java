// With --debuggable, gdb steps by lines and prints variables of every type, in every frame.
// REQUIRES: gdb
// RUN: dexc %s --debuggable --emit=dex -o %t.jar
// DEFINE: %{gdb} = env LC_ALL=C.UTF-8 gdb -q -batch -nx -x %support/gdb.py -d %S %t \
// DEFINE:   -ex 'break variables.java:33' -ex run -ex 'info locals' -ex 'print *this' \
// DEFINE:   -ex 'print *wide' -ex 'print level' -ex "print 'Main.calls'" -ex up -ex 'info locals' \
// DEFINE:   -ex delete -ex down -ex finish -ex next -ex next -ex step -ex 'backtrace 1' \
// DEFINE:   -ex 'break variables.java:42' -ex continue -ex 'print sum' \
// DEFINE:   -ex 'break dexrt::collectGarbage' -ex continue -ex 'frame function Main.main' \
// DEFINE:   -ex 'print sum' -ex 'print main.next.level' -ex continue
// RUN: dexc --debuggable -O0 %t.jar -o %t && %{gdb} | FileCheck %s
// RUN: dexc --debuggable -O2 --registers=4 %t.jar -o %t && %{gdb} | FileCheck %s
// RUN: dexc --debuggable -O2 %t.jar -o %t && %{gdb} | FileCheck %s
// RUN: dex-translate --debuggable %t.jar -o %t.o && llvm-dwarfdump --verify %t.o
// RUN: dex-translate --debuggable --target=aarch64 %t.jar -o %t.o && llvm-dwarfdump --verify %t.o
// RUN: llvm-dwarfdump --name=product %t.o | FileCheck %s --check-prefix=ARM
// ARM: DW_OP_regx B{{[0-9]+}}

class Base {
  short level = -3;
}

class Main extends Base {
  static long calls;
  Main next;

  double scale(boolean flag, char letter, long big, float part, String text, int a, int b, int c) {
    calls++;
    double product = big * (double) part;
    int unused = a + b * c;
    String constant = "literal";
    long[] wide = {big, -1};
    return product;
  }

  public static void main(String[] args) {
    Main main = new Main();
    double sum = 0.5;
    for (int round = 0; round < 3; round++) {
      sum += main.scale(true, 'x', 1L << 40, 0.25f, "né€" + round, round, 6, 7);
    }
    main.next = main;
    System.gc();
  }
}

// CHECK:      Breakpoint 1, Main.scale (this=0x{{[0-9a-f]+}}, flag=true, letter=120 u'x',
// CHECK-SAME:   big=1099511627776, part=0.25, text="né€0", a=0, b=6, c=7) at variables.java:33
// CHECK:      product = 274877906944
// CHECK-NEXT: unused = 42
// CHECK-NEXT: constant = "literal"
// CHECK:      $1 = {<Base> = {level = -3}, next = 0x0}
// CHECK-NEXT: $2 = {length = 2, data = {1099511627776, -1}}
// CHECK-NEXT: $3 = -3
// CHECK-NEXT: $4 = 1
// CHECK:      sum = 0.5
// CHECK-NEXT: round = 0
// CHECK:      Value returned is $5 = 274877906944
// CHECK-NEXT: 39 for (int round
// CHECK-NEXT: 40 sum += main.scale
// CHECK:      #0 Main.scale ({{.*}} text="né€1", a=1, b=6, c=7) at variables.java:28
// CHECK:      $6 = 824633720832.5
// CHECK:      $7 = 824633720832.5
// CHECK-NEXT: $8 = -3
// CHECK:      exited normally
