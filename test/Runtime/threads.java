// Locks, waiting, parking and interrupts; and a collector that neither a spinning
// nor a blocked thread holds up.
// RUN: %agree --levels=02 --runtime=-Xgc:verify %s

import java.util.concurrent.locks.LockSupport;

class Main {
  interface Action {
    void run() throws InterruptedException;
  }

  static Thread start(Action action) {
    Thread thread = new Thread(() -> {
      try {
        action.run();
      } catch (InterruptedException e) {
        System.out.println(e + ", flag " + Thread.currentThread().isInterrupted());
      }
    });
    thread.start();
    return thread;
  }

  static void await(Thread thread, Thread.State state) {
    while (thread.getState() != state) Thread.yield();
    System.gc();
    System.out.println(state);
  }

  static void interruptIn(Thread.State state, Action action) throws InterruptedException {
    Thread thread = start(action);
    await(thread, state);
    thread.interrupt();
    thread.join();
  }

  static void reenter(Object lock, int depth, Action action) throws InterruptedException {
    synchronized (lock) {
      if (depth > 0) reenter(lock, depth - 1, action);
      else action.run();
    }
  }

  static volatile boolean done;
  static int counter, turn;

  public static void main(String[] args) throws InterruptedException {
    Object lock = new Object();
    interruptIn(Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
    interruptIn(Thread.State.WAITING, () -> reenter(lock, 3, lock::wait));
    interruptIn(Thread.State.TIMED_WAITING, () -> reenter(lock, 0, () -> lock.wait(1_000_000)));
    interruptIn(Thread.State.WAITING, () -> {
      while (!Thread.currentThread().isInterrupted()) LockSupport.park();
    });

    LockSupport.unpark(Thread.currentThread());
    LockSupport.park();
    long before = System.nanoTime();
    reenter(lock, 2, () -> lock.wait(20));
    Thread.sleep(20);
    System.out.println("timeouts: " + (System.nanoTime() - before >= 40_000_000));

    Object thin = new Object();
    Thread contender;
    int hash;
    synchronized (thin) {
      contender = start(() -> reenter(thin, 0, () -> System.out.println("entered")));
      await(contender, Thread.State.BLOCKED);
      hash = thin.hashCode();
    }
    contender.join();
    System.gc();
    System.out.println(contender.getState() + " " + (hash == thin.hashCode()));

    Thread spinner = start(() -> {
      int[] mine = {1};
      while (!done) mine[0] |= 2;
      System.out.println("spun " + (mine[0] & 1));
    });
    for (int i = 0; i < 5; i++) await(spinner, Thread.State.RUNNABLE);
    done = true;
    spinner.join();

    Thread[] threads = new Thread[4];
    for (int i = 0; i < threads.length; i++) {
      int me = i;
      threads[i] = start(() -> {
        for (int round = 0; round < 200; round++) {
          for (int step = 0; step < 500; step++) reenter(thin, step & 1, () -> counter++);
          synchronized (lock) {
            while (turn % threads.length != me) lock.wait();
            turn++;
            lock.notifyAll();
          }
        }
      });
    }
    for (Thread thread : threads) thread.join();
    System.out.println(counter + " " + turn);

    // More re-entries than a thin lock can count.
    Thread deep = new Thread(null, () -> {
      try {
        reenter(new Object(), 20_000, () -> System.out.println("deep"));
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }, "deep", 64 << 20);
    deep.start();
    deep.join();

    for (int i = 0; i < 500; i++) start(() -> counter++).join();
    System.out.println(counter);
  }
}
