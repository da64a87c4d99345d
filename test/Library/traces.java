// Stack traces show neither D8's frames nor the runtime's.
// REQUIRES: core
// RUN: %agree --levels=02 %s

import java.util.*;
import java.util.concurrent.CountDownLatch;

class Main {
  static class Failure extends RuntimeException {
    private Failure(Throwable cause) {
      super("failed", cause);
    }
  }

  static class Nested {
    private Nested() {
      throw new Failure(new Error());
    }

    private static void call(Runnable action) {
      action.run();
    }

    static Class<?> getCaller() {
      return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    }
  }

  static int depth(int remaining) {
    return remaining == 0 ? new Throwable().getStackTrace().length : depth(remaining - 1);
  }

  public static void main(String[] arguments) throws Exception {
    try {
      Nested.call(() -> List.of(1).forEach(value -> new Nested()));
    } catch (Failure failure) {
      failure.printStackTrace(System.out);
    }
    System.out.println(depth(10) + " " + depth(2000));
    Nested.call(() -> StackWalker.getInstance().forEach(System.out::println));
    System.out.println(Nested.getCaller());
    System.out.println(Thread.currentThread() + " " + Thread.currentThread().getStackTrace()[1]);

    var never = new CountDownLatch(1);
    var waiter = new Thread(() -> {
      try {
        never.await();
      } catch (InterruptedException expected) {
        System.out.println("interrupted");
      }
    });
    waiter.start();
    while (waiter.getState() != Thread.State.WAITING) {
      Thread.sleep(1);
    }
    System.out.println(Arrays.stream(Thread.getAllStackTraces().get(waiter))
        .filter(frame -> frame.getFileName() != null)
        .map(frame -> frame.getMethodName() + ":" + frame.getLineNumber())
        .toList());
    waiter.interrupt();
    waiter.join();
    System.out.println(waiter.getStackTrace().length);
  }
}
