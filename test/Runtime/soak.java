// Eight threads allocate, lock and throw over a live heap. The totals must come
// out right, and the heap must not grow. The arguments are the live megabytes and
// the seconds; `1000 600` is the long form.
// RUN: dexc %s -o %t
// RUN: env DEXRT_OPTIONS=-Xmx64m %t 24 2 | FileCheck %s
// RUN: env DEXRT_OPTIONS="-Xgc:stress -Xgc:verify" %t 1 1 | FileCheck %s
// RUN: %if aarch64 %{ env DEXRT_OPTIONS="-Xmx64m -Xgc:verify" \
// RUN:   dexc --target=aarch64 %s --run -- 4 1 | FileCheck %s %}

// CHECK: money kept: true
// CHECK-NEXT: transfers counted: true
// CHECK-NEXT: heap steady: true

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

class Main {
  static final int THREADS = 8, OPENING_BALANCE = 100, ENTRIES = 8;
  /** An account with its ledger, about. */
  static final int ACCOUNT_BYTES = 32 + ENTRIES * 80;

  static final class Entry {
    final Entry previous;
    final long[] amounts = new long[6];

    Entry(Entry previous, long amount) {
      this.previous = previous;
      amounts[5] = amount;
    }
  }

  static final class Overdrawn extends Exception {
    private static final long serialVersionUID = 1;
  }

  static final class Account {
    Entry ledger = write(OPENING_BALANCE);
    long changes;
    int hash;

    /** Splits a balance over a new ledger. */
    static Entry write(long balance) {
      Entry ledger = new Entry(null, balance - (ENTRIES - 1));
      for (int i = 1; i < ENTRIES; i++) ledger = new Entry(ledger, 1);
      return ledger;
    }

    long balance() {
      long sum = 0;
      for (Entry entry = ledger; entry != null; entry = entry.previous) sum += entry.amounts[5];
      return sum;
    }

    synchronized void add(long amount) throws Overdrawn {
      if (hash != 0 && hash != hashCode()) throw new AssertionError("the hash changed");
      if (amount % 16 == 0) hash = hashCode();
      Entry changed = write(balance() + amount);
      if (balance() + amount < 0) throw new Overdrawn();
      ledger = changed;
      changes++;
    }
  }

  static Account[] accounts;
  static final AtomicLong TRANSFERS = new AtomicLong(), REFUSALS = new AtomicLong();

  static void work(long seed, long deadline) {
    SplittableRandom random = new SplittableRandom(seed);
    do {
      // A few accounts are contended.
      int range = random.nextInt(4) == 0 ? 4 : accounts.length;
      long amount = random.nextInt(2 * OPENING_BALANCE);
      try {
        accounts[random.nextInt(range)].add(-amount);
        accounts[random.nextInt(range)].add(amount);
        TRANSFERS.incrementAndGet();
      } catch (Overdrawn e) {
        REFUSALS.incrementAndGet();
      }
    } while (System.nanoTime() < deadline);
  }

  static long measureHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  public static void main(String[] args) throws InterruptedException {
    accounts = new Account[(int) ((Long.parseLong(args[0]) << 20) / ACCOUNT_BYTES)];
    for (int i = 0; i < accounts.length; i++) accounts[i] = new Account();
    long before = measureHeap();

    long deadline = System.nanoTime() + Long.parseLong(args[1]) * 1_000_000_000;
    Thread[] threads = new Thread[THREADS];
    for (int i = 0; i < THREADS; i++) {
      int seed = i;
      threads[i] = new Thread(() -> work(seed, deadline));
      threads[i].start();
    }
    for (Thread thread : threads) thread.join();

    long growth = measureHeap() - before, money = 0, changes = 0;
    for (Account account : accounts) {
      money += account.balance();
      changes += account.changes;
    }
    System.out.println("money kept: " + (money == (long) accounts.length * OPENING_BALANCE));
    System.out.println("transfers counted: " + (changes == 2 * TRANSFERS.get()));
    System.out.println("heap steady: " + (growth < 1 << 20));
    System.err.println(TRANSFERS + " transfers, " + REFUSALS + " refused");
  }
}
