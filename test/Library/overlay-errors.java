// The build stops at a patch whose target the JDK lacks.
// REQUIRES: core
// RUN: rm -rf %t && mkdir -p %t/java/dexrt %t/java/java/lang
// RUN: cp -r %source/runtime/java/dexrt/patch %t/java/dexrt
// RUN: cp %s %t/java/java/lang/IntegerPatch.java
// RUN: cp -r %source/runtime/builder %t
// RUN: not cmake -DJDK=%jdk -DJARS=%builder-jars -DSOURCES=%t -DCACHE=%t/cache \
// RUN:   -DOUTPUT=%t/core -DDEX_COUNT=2 -P %source/cmake/ConvertCoreLibrary.cmake 2>&1 \
// RUN:   | FileCheck %s

// CHECK: error: IntegerPatch.java: java/lang/Integer.signum(J)I is missing

package java.lang;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

@Patch(Integer.class)
final class IntegerPatch {
  @Replace
  public static int signum(long value) {
    return 0;
  }
}
