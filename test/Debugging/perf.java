// perf names Java methods, and unwinds through them.
// REQUIRES: perf
// RUN: dexc -O0 %s -o %t
// RUN: perf record -q -N -e cpu-clock:u -F 200 --call-graph=dwarf,2048 -o %t.data %t
// RUN: perf script --no-inline -i %t.data -F ip,sym | FileCheck %s

// CHECK:      Main.spin(J)J
// CHECK-NEXT: Main.descend(I)J
// CHECK-NEXT: Main.descend(I)J
// CHECK-NEXT: Main.main([Ljava/lang/String;)V
// CHECK-NEXT: dexrt_call_java

class Main {
  static long spin(long value) {
    for (int i = 0; i < 100_000_000; i++) value = value * 31 + i;
    return value;
  }

  static long descend(int depth) {
    return depth == 0 ? spin(1) : descend(depth - 1) + 1;
  }

  public static void main(String[] args) {
    System.out.println(descend(1));
  }
}
