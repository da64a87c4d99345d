// With -g, gdb stops on lines that have no call, and shows inlined frames, at every level.
// REQUIRES: gdb
// RUN: dexc %s -g -O0 --emit=dex -o %t.jar
// DEFINE: %{gdb} = gdb -q -batch -nx -x %support/gdb.py %t -ex 'break lines.java:16' \
// DEFINE:   -ex 'break lines.java:20' -ex run -ex backtrace -ex continue -ex backtrace \
// DEFINE:   -ex delete -ex continue
// RUN: dexc -g -O0 %t.jar -o %t && %{gdb} | FileCheck %s
// RUN: dexc -g -O1 %t.jar -o %t && %{gdb} | FileCheck %s
// RUN: dexc -g -O2 %t.jar -o %t && %{gdb} | FileCheck %s
// RUN: llvm-dwarfdump --name=Main.mix %t | grep DW_INL_inlined

class Main {
  static int[] absent;

  static int mix(int value) {
    return value * 12345 ^ value >>> 7;
  }

  static int step(int value) {
    return mix(value) / (value + 100);
  }

  public static void main(String[] args) {
    try {
      absent[0] = 1;
    } catch (NullPointerException expected) {
      int value = mix(args.length + 1);
      System.out.println(step(value));
    }
  }
}

// CHECK:      #0 Main.mix () at lines.java:16
// CHECK-NEXT: #1 {{.*}}Main.main () at lines.java:27
// CHECK-NEXT: #2 {{.*}} dexrt_call_java ()
// CHECK-NOT:  ??
// CHECK:      #{{[01]}} {{.*}}Main.step () at lines.java:20
// CHECK-NEXT: #{{[12]}} {{.*}}Main.main () at lines.java:28
// CHECK:      exited normally
