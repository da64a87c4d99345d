// The heap obeys -Xmx, clears soft references first, and recovers.
// RUN: dexc %s -o %t
// RUN: env DEXRT_OPTIONS="-Xmx32m -Xgc:verify" %t | FileCheck %s
// RUN: env DEXRT_OPTIONS="-Xmx32m -verbose:gc" %t 2>&1 | FileCheck %s --check-prefix=LOG
// RUN: %if aarch64 %{ env DEXRT_OPTIONS=-Xmx32m dexc --target=aarch64 %s --run | FileCheck %s %}

// LOG: GC(0) minor {{[0-9]+}}K->{{[0-9]+}}K, eden {{[0-9]+}}K, {{[0-9.]+}}ms
// LOG: full

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

class Main {
  static Object[] chain;

  /** The megabytes that fit, in arrays of this many bytes. */
  static String fill(int size) {
    long total = 0;
    try {
      for (; ; total += size + 24 + 16) chain = new Object[] {chain, new byte[size]};
    } catch (OutOfMemoryError e) {
      chain = null;
      return (total >> 20) + " " + e;
    }
  }

  public static void main(String[] args) {
    // CHECK: limit 32
    System.out.println("limit " + (Runtime.getRuntime().maxMemory() >> 20));
    // CHECK-NEXT: {{3[01]}} java.lang.OutOfMemoryError: Java heap space
    System.out.println(fill(8));
    // CHECK-NEXT: {{3[01]}} java.lang.OutOfMemoryError: Java heap space
    System.out.println(fill(10_000));
    // CHECK-NEXT: 30 java.lang.OutOfMemoryError: Java heap space
    System.out.println(fill(10 << 20));

    // CHECK-NEXT: first soft reference: null
    List<SoftReference<byte[]>> cache = new ArrayList<>();
    for (int i = 0; i < 100; i++) cache.add(new SoftReference<>(new byte[1 << 20]));
    System.out.println("first soft reference: " + cache.get(0).get());

    // CHECK-NEXT: Java heap space in main
    // CHECK-NEXT: Requested array size exceeds VM limit in main
    for (int length : new int[] {1 << 30, Integer.MAX_VALUE}) {
      try {
        chain = new Object[] {new long[length]};
      } catch (OutOfMemoryError e) {
        System.out.println(e.getMessage() + " in " + e.getStackTrace()[0].getMethodName());
      }
    }
  }
}
