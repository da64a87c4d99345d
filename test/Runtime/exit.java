// How a program starts and ends.
// RUN: dexc %s -o %t

// RUN: %t return | FileCheck %s --check-prefixes=WAITS,HOOK
// RUN: not %t throw 2>%t.err | FileCheck %s --check-prefixes=WAITS,HOOK
// RUN: FileCheck %s --check-prefix=UNCAUGHT <%t.err
// RUN: sh -c '%t exit; echo status $?' | FileCheck %s --check-prefixes=HOOK,EXIT
// WAITS: user thread outlives main
// HOOK: hook
// EXIT-NEXT: status 7
// UNCAUGHT: Exception in thread "main" java.lang.IllegalStateException: uncaught
// UNCAUGHT-NEXT: at Main.main(exit.java:

// RUN: env DEXRT_OPTIONS="-Xms8m  -Dgreeting='two words' -Xss1M" %t return \
// RUN:   | FileCheck %s --check-prefix=PROPERTY
// PROPERTY: greeting is two words

// RUN: env DEXRT_OPTIONS=-Xmx12q not %t 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: env DEXRT_OPTIONS=-Xmx99999999999g not %t 2>&1 | FileCheck %s --check-prefix=SIZE
// SIZE: error: DEXRT_OPTIONS: '-Xmx{{.*}}' needs a size
// RUN: env DEXRT_OPTIONS=-server not %t 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: DEXRT_OPTIONS: '-server' is not one of -Xmx<size>
// RUN: env DEXRT_OPTIONS="-Xms1g -Xmx8m" not %t 2>&1 | FileCheck %s --check-prefix=ORDER
// ORDER: error: DEXRT_OPTIONS: -Xms is larger than -Xmx

// RUN: %t missing | FileCheck %s --check-prefix=MISSING
// MISSING: java.lang.UnsatisfiedLinkError: 'int Main.missing(long, java.lang.String[])'

// RUN: not --crash %t crash 2>&1 | FileCheck %s --check-prefix=CRASH
// CRASH: fatal error: Segmentation fault at pc 0x{{[0-9a-f]+}}, address 0x2000
// CRASH: at void Main.main(java.lang.String[])

import java.lang.reflect.Field;
import sun.misc.Unsafe;

class Main {
  static native int missing(long number, String[] words);

  static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    System.out.println("greeting is " + System.getProperty("greeting"));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
    Thread main = Thread.currentThread();
    Thread daemon = new Thread(() -> join(Thread.currentThread()));
    daemon.setDaemon(true);
    daemon.start();
    new Thread(() -> {
      join(main);
      System.out.println("user thread outlives main");
    }).start();

    switch (args[0]) {
      case "throw" -> throw new IllegalStateException("uncaught");
      case "exit" -> System.exit(7);
      case "missing" -> {
        try {
          missing(1, args);
        } catch (UnsatisfiedLinkError e) {
          System.out.println(e);
        }
      }
      case "crash" -> {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        ((Unsafe) field.get(null)).putInt(0x2000, 1);
      }
      default -> {}
    }
  }
}
