// java.util.concurrent, whose VarHandles the build turns into Unsafe accesses.
// REQUIRES: core
// RUN: %agree --levels=02 %s

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

class Main {
  static final int THREADS = 4;
  static final int ROUNDS = 5000;
  static final AtomicLongFieldUpdater<Main> UPDATER =
      AtomicLongFieldUpdater.newUpdater(Main.class, "updated");

  volatile long updated;
  int guarded;

  public static void main(String[] arguments) throws Exception {
    var main = new Main();
    var adder = new LongAdder();
    var longs = new AtomicLongArray(3);
    var references = new AtomicReferenceArray<>(new Integer[] {0, 0});
    var flag = new AtomicBoolean();
    var counts = new ConcurrentHashMap<Integer, Integer>();
    var sorted = new ConcurrentSkipListSet<Integer>();
    var queues = List.<Queue<Integer>>of(new ConcurrentLinkedQueue<>(),
        new ConcurrentLinkedDeque<>(), new LinkedTransferQueue<>(), new PriorityBlockingQueue<>());
    var lock = new StampedLock();
    var phaser = new Phaser(THREADS);
    Callable<Integer> work = () -> {
      for (int round = 0; round < ROUNDS; ++round) {
        adder.add(round);
        longs.addAndGet(round % 3, 1L << 33);
        references.updateAndGet(round % 2, value -> value + 1);
        UPDATER.incrementAndGet(main);
        counts.merge(round % 100, 1, Integer::sum);
        sorted.add(round);
        for (Queue<Integer> queue : queues) {
          queue.add(round);
          // On HotSpot too, a LinkedTransferQueue can seem empty while others use it.
          Integer taken;
          while ((taken = queue.poll()) == null) Thread.onSpinWait();
          adder.add(taken);
        }
        long stamp = lock.writeLock();
        ++main.guarded;
        lock.unlock(stamp);
      }
      phaser.arriveAndAwaitAdvance();
      return flag.compareAndSet(false, true) ? 1 : 0;
    };
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    int winners = 0;
    for (Future<Integer> result : pool.invokeAll(Collections.nCopies(THREADS, work))) {
      winners += result.get();
    }
    System.out.println(List.of(winners, adder, longs, references, main.updated, main.guarded,
        counts.get(7), sorted.size(), sorted.last()));

    show("bounds", () -> longs.getAndIncrement(3));
    show("negative", () -> references.get(-1));
    show("exchange", () -> {
      var exchanger = new Exchanger<String>();
      Future<String> other = pool.submit(() -> exchanger.exchange("theirs"));
      return exchanger.exchange("mine") + other.get();
    });
    show("future", () -> CompletableFuture.supplyAsync(() -> 6)
        .thenCombineAsync(CompletableFuture.supplyAsync(() -> 7), (a, b) -> a * b).get());
    show("timeout", () -> new CompletableFuture<>().orTimeout(5, TimeUnit.MILLISECONDS).join());
    show("fork and join", () -> {
      int[] numbers = new Random(1).ints(100_000).toArray();
      Arrays.parallelSort(numbers);
      return new ForkJoinPool(3).submit(() -> IntStream.of(numbers).parallel().sum()).get();
    });
    pool.shutdown();
    show("ended", () -> pool.awaitTermination(1, TimeUnit.MINUTES));
  }

  /** Prints a result, or what was thrown in its place. */
  static void show(String label, Action action) {
    try {
      String text = Arrays.deepToString(new Object[] {action.run()});
      System.out.println(label + ": " + text.substring(1, text.length() - 1));
    } catch (Throwable thrown) {
      System.out.println(label + " throws " + thrown.getClass().getName());
    }
  }

  interface Action {
    Object run() throws Throwable;
  }
}
