// References, finalizers, cleaners, interned strings and identity hashes.
// RUN: %agree --levels=02 --runtime=-Xgc:verify %s

import java.lang.ref.*;
import java.util.concurrent.CountDownLatch;

class Main {
  static final ReferenceQueue<Object> QUEUE = new ReferenceQueue<>();
  static final CountDownLatch FINALIZED = new CountDownLatch(1);
  static volatile Object sink, revived;

  static class Phoenix {
    final int[] contents = {42};

    @Override
    @SuppressWarnings("deprecation")
    protected void finalize() {
      revived = this;
      FINALIZED.countDown();
    }
  }

  static WeakReference<Object> weak;
  static PhantomReference<Object> phantom;

  static void refer(Object object) {
    weak = new WeakReference<>(object, QUEUE);
    phantom = new PhantomReference<>(object, QUEUE);
  }

  static void referToPhoenix() {
    refer(new Phoenix());
  }

  static void referToInternedString(int number) {
    refer(("string " + number).intern());
  }

  static void registerCleaner(CountDownLatch cleaned) {
    Cleaner.create().register(new Object(), cleaned::countDown);
  }

  static void fence() {
    Object kept = new Object();
    Reference<Object> first = new WeakReference<>(kept);
    System.gc();
    System.out.println("fenced: " + !first.refersTo(null));
    Reference.reachabilityFence(kept);
  }

  static Reference<Object> softly() {
    return new SoftReference<>(new int[10]);
  }

  public static void main(String[] args) throws InterruptedException {
    Object kept = new Object();
    int hash = kept.hashCode();
    String interned = ("kept " + args.length).intern();
    Reference<Object> soft = softly();
    refer(kept);
    System.gc();
    System.out.println("kept: " + (weak.get() == kept) + " " + phantom.refersTo(kept));

    fence();

    referToPhoenix();
    System.gc();
    FINALIZED.await();
    System.out.println("weak first: " + (QUEUE.remove() == weak) + " " + weak.get());
    System.out.println("revived: " + ((Phoenix) revived).contents[0] + " " + QUEUE.poll());
    revived = null;
    Reference<?> last;
    do System.gc();
    while ((last = QUEUE.remove(10)) == null);
    System.out.println("phantom last: " + (last == phantom));

    referToInternedString(args.length);
    System.gc();
    System.out.println("interned string: " + weak.get());

    // Minor collections alone are enough for a young object.
    CountDownLatch cleaned = new CountDownLatch(1);
    registerCleaner(cleaned);
    while (cleaned.getCount() > 0) sink = new byte[1000];
    System.out.println("cleaned");

    System.out.println("soft: " + (soft.get() != null));
    System.out.println("hash: " + (hash == System.identityHashCode(kept)));
    System.out.println("interned: " + (interned == ("kept " + args.length).intern()));
    System.out.println("literal: " + (new String("cleaned").intern() == "cleaned"));
  }
}
