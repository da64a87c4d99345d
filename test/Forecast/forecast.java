// REQUIRES: core
// RUN: dexc %s --emit=dex -o %t.jar
// RUN: dex-translate --import-dex %t.jar --whole-program --method='^LMain;|^Main' | FileCheck %s
// RUN: dex-translate --import-dex %t.jar | FileCheck %s --check-prefix=OPEN
// RUN: dex-translate %t.jar --whole-program -o %t.o
// RUN: llvm-nm %t.o | FileCheck %s --check-prefix=ADOPTED

// Without the whole program, there is no forecast.
// OPEN-NOT: {{heat|likely}}
// ADOPTED: T java.util.TreeMap.getEntry(
// ADOPTED-NOT: T java.util.TreeSet.<init>(

import java.util.*;

class Main {
  static final Map<String, String> sorted = new TreeMap<>(), hashed = new HashMap<>();

  // CHECK-LABEL: "LMain;->both{{.*}} heat {{[1-9]}}
  // CHECK: likely "{{[5-7].}}% Ljava/util/{{Tree|Hash}}Map; {{[2-5].}}% Ljava/util/{{Tree|Hash}}Map;"
  static int both(Map<?, ?> map) { return map.size(); }

  // CHECK-LABEL: "LMain;->once{{.*}} heat -1
  static Object once() { return new TreeSet<String>(); }

  // CHECK-LABEL: "LMain;->unreached{{.*}} heat -3
  // CHECK-NOT: likely
  static int unreached(Map<?, ?> map) { return map.size(); }

  // CHECK-LABEL: "LMain;->viaField
  // CHECK: likely "100% Ljava/util/TreeMap;"
  static String viaField(String key) { return sorted.get(key); }

  public static void main(String[] args) {
    once();
    for (String arg : args)
      for (int i = 0; i < arg.length(); i++) sorted.put(viaField(arg), "" + (both(sorted) + both(hashed)));
  }
}
