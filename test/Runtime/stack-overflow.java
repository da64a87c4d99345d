// A stack overflow can be caught, any number of times and wherever it happens.
// RUN: %agree --levels=02 --runtime=-Xss256k %s

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

class Main {
  static int[] none;
  static int count;

  static void plain() {
    plain();
    count++;
  }

  static void throwing() {
    try {
      count += none[0];
    } catch (NullPointerException e) {
      throwing();
    }
    count++;
  }

  static void inNatives(Object object) {
    count += object.toString().intern().length() + new int[] {1}.clone().length;
    inNatives(object);
    count++;
  }

  static void reflecting(Method self) throws Throwable {
    try {
      self.invoke(null, self);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  static void locking(Object lock) {
    synchronized (lock) {
      locking(lock);
    }
  }

  /** Overflows again from each of the deepest handlers. */
  static void again() {
    try {
      again();
    } catch (StackOverflowError e) {
      if (++count < 100) plain();
    }
  }

  interface Action {
    void run() throws Throwable;
  }

  static void overflow(String name, Action action) {
    try {
      action.run();
      System.out.println(name + ": returned");
    } catch (Throwable e) {
      System.out.println(name + ": " + e.getClass().getName());
    }
  }

  static void overflowEveryWay() {
    Object lock = new Object();
    overflow("plain", Main::plain);
    overflow("throwing", Main::throwing);
    overflow("natives", () -> inNatives(lock));
    overflow("reflecting", () -> reflecting(Main.class.getDeclaredMethod("reflecting", Method.class)));
    overflow("locking", () -> locking(lock));
    System.out.println("still locked: " + Thread.holdsLock(lock));
    count = 0;
    overflow("again", Main::again);
  }

  public static void main(String[] args) throws InterruptedException {
    overflowEveryWay();
    for (int round = 0; round < 2; round++) {
      Thread thread = new Thread(null, Main::overflowEveryWay, "small", 200_000);
      thread.start();
      thread.join();
    }
    try {
      plain();
    } catch (StackOverflowError e) {
      System.out.println(e.getStackTrace().length + " " + e.getStackTrace()[0].getMethodName());
    }
  }
}
