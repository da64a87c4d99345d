// REQUIRES: core
// RUN: dexc %s --emit=dex -o %t.jar
// RUN: dex-translate %t.jar --whole-program --passes='hgraph-simplify,hgraph-dce,hgraph-inline{max-callee-size=20 max-hot-callee-size=100 max-guards=1}' \
// RUN:   --mlir-print-ir-after=hgraph-inline -j1 -o %t.o 2>&1 | FileCheck %s

import java.util.*;

class Main {
  static final Deque<Object> queue = new LinkedList<>();

  static int scramble(int x) {
    x = (x ^ x >>> 16) * 0x45d9f3b;
    x = (x ^ x >>> 15) * 0x45d9f3d;
    x = (x ^ x >>> 14) * 0x45d9f3f;
    return x ^ x >>> 13;
  }

  // Only its caller's loops make the call worth inlining.
  // CHECK-LABEL: hgraph.method static "LMain;->looped
  // CHECK-NOT: hgraph.invoke
  // CHECK: hgraph.return
  static int looped(int x) { return scramble(x); }

  // CHECK-LABEL: hgraph.method static "LMain;->unreached
  // CHECK: hgraph.invoke static "LMain;->scramble
  static int unreached(int x) { return scramble(x); }

  // CHECK-LABEL: hgraph.method static "LMain;->viaField
  // CHECK: hgraph.load_class "Ljava/util/LinkedList;"
  // CHECK: hgraph.invoke interface
  static int viaField() { return queue.size(); }

  // CHECK-LABEL: hgraph.method static "LMain;->viaProgram
  // CHECK: hgraph.load_class "Ljava/util/TreeMap;"
  // CHECK: hgraph.invoke interface
  static int viaProgram(Map<?, ?> map) { return map.size(); }

  public static void main(String[] args) {
    for (String arg : args)
      for (int i = 0; i < arg.length(); i++)
        System.out.println(looped(i) + viaField() + viaProgram(new TreeMap<>()));
  }
}
