// A program that cannot run here says why.
// REQUIRES: qemu-x86_64
// RUN: dexc --emit=dex %s -o %t.jar
// RUN: dexc %t.jar -O0 -o %t

// RUN: not qemu-x86_64 -cpu Nehalem %t 2>&1 | FileCheck %s --check-prefix=CPU
// CPU: error: this processor lacks AVX2

// RUN: not sh -c 'ulimit -v 1000000; %t' 2>&1 | FileCheck %s --check-prefix=MEMORY
// MEMORY: error: cannot reserve the heap below 4 GiB

class Main {
  public static void main(String[] args) {}
}
