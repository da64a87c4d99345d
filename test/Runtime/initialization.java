// The class-initialization protocol: its order, its failures, and other threads.
// RUN: %agree %s

import java.util.concurrent.CountDownLatch;

class Main {
  static int say(String text) {
    System.out.println(text);
    return 1;
  }

  interface Plain {
    int PLAIN = say("Plain");
  }

  interface WithDefault extends Plain {
    int WITH_DEFAULT = say("WithDefault");

    default void method() {}
  }

  static class Base {
    static int base = say("Base sees " + Derived.derived);
  }

  static class Derived extends Base implements WithDefault {
    static int derived = say("Derived");
  }

  static class Broken {
    static int value = 1 / (say("Broken") - 1);
  }

  static class BrokenChild extends Broken {}

  static final CountDownLatch ENTERED = new CountDownLatch(1);

  static class Slow {
    static int value;

    static {
      ENTERED.countDown();
      for (int i = 0; i < 5; i++) {
        System.gc();
        Thread.yield();
        value++;
      }
    }
  }

  static void fail(Runnable action) {
    try {
      action.run();
    } catch (LinkageError e) {
      System.out.println(e);
      if (e instanceof ExceptionInInitializerError) System.out.println(e.getCause());
    }
  }

  public static void main(String[] args) throws InterruptedException {
    new Derived();
    fail(() -> new BrokenChild());
    fail(() -> Broken.value++);
    fail(() -> new BrokenChild());

    Thread first = new Thread(Slow::new);
    first.start();
    ENTERED.await();
    System.out.println(Slow.value);
    first.join();
  }
}
