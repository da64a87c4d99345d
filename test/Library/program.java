// A program's arguments, input, properties and ways to end.
// REQUIRES: core
// RUN: dexc %s -o %t

// RUN: echo "from the pipe" | env DEXRT_OPTIONS="-Dkey=a=b -Dbare" LC_ALL=de_CH.UTF-8 \
// RUN:   TZ=Asia/Tokyo %t input "grüße" | FileCheck %s --check-prefix=INPUT
// INPUT: grüße|from the pipe|a=b||de_CH|Asia/Tokyo|null
// INPUT-NEXT: hook ran

// RUN: sh -c '%t throw 2>&1; echo status $?' | FileCheck %s --check-prefix=THROW
// THROW: Exception in thread "main" java.lang.IllegalStateException: thrown
// THROW-NEXT: at Main.main(program.java:{{[0-9]+}})
// THROW-NEXT: hook ran
// THROW-NEXT: status 1

// RUN: sh -c '%t exit; echo status $?' | FileCheck %s --check-prefix=EXIT -DSTATUS=7
// RUN: sh -c '%t signal; echo status $?' | FileCheck %s --check-prefix=EXIT -DSTATUS=143
// EXIT: hook ran
// EXIT-NEXT: status [[STATUS]]

// RUN: sh -c '%t halt; echo status $?' | FileCheck %s --check-prefix=HALT
// HALT-NOT: hook ran
// HALT: status 8

// RUN: %t impossible | FileCheck %s --check-prefix=IMPOSSIBLE
// IMPOSSIBLE: UnsupportedOperationException: a program compiled ahead of time cannot define the class Made at run time
// IMPOSSIBLE-NEXT: UnsatisfiedLinkError: no none in java.library.path
// IMPOSSIBLE-NEXT: UnsatisfiedLinkError: 'void Main.absent()'
// IMPOSSIBLE-NEXT: LinkageError: a program compiled ahead of time cannot generate the code

import java.lang.invoke.*;
import java.util.*;

@SuppressWarnings("deprecation")
class Main {
  static native void absent();

  public static void main(String[] arguments) throws Exception {
    // This needs java.lang.ref, which nothing has initialized yet.
    System.runFinalization();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
    switch (arguments[0]) {
      case "input" -> System.out.println(String.join("|", arguments[1],
          new Scanner(System.in).nextLine(), System.getProperty("key"), System.getProperty("bare"),
          Locale.getDefault().toString(), TimeZone.getDefault().getID(), "" + System.console()));
      case "throw" -> throw new IllegalStateException("thrown");
      case "exit" -> System.exit(7);
      case "halt" -> Runtime.getRuntime().halt(8);
      case "signal" -> {
        sun.misc.Signal.raise(new sun.misc.Signal("TERM"));
        Thread.sleep(60_000);
      }
      default -> {
        report(() -> new ClassLoader() {
          Class<?> made = defineClass("Made", new byte[1], 0, 1);
        });
        report(() -> System.loadLibrary("none"));
        report(Main::absent);
        report(() -> MethodHandles.tableSwitch(
            MethodHandles.identity(int.class), MethodHandles.identity(int.class)));
      }
    }
  }

  static void report(Runnable action) {
    try {
      action.run();
    } catch (Throwable thrown) {
      System.out.println(thrown);
    }
  }
}
