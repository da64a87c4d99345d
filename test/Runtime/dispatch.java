// Calls by selector and subtype tests stay right as a class's cache grows, and
// short and overlapping array copies move the right elements.
// RUN: %agree --levels=02 %s

import java.lang.reflect.Array;
import java.util.*;
import java.util.concurrent.*;

class Main {
  interface Top {
    default String who() { return "top"; }
  }

  interface Left extends Top {
    default String who() { return "left"; }
  }

  interface Right extends Top {}

  static class Both implements Right, Left {}

  static class Own extends Both {
    public String who() { return "own after " + super.who(); }
  }

  interface Wide {
    String many(int a, long b, float c, double d, Object e, int f, int g, int h, double i, long j);
  }

  static final Class<?>[] TYPES = {
    Object.class, Collection.class, List.class, Deque.class, Set.class, SortedSet.class,
    RandomAccess.class, Cloneable.class, java.io.Serializable.class, AbstractList.class,
    BlockingQueue.class, Object[].class, Comparable[].class, Cloneable[].class, int[].class,
    Number[][].class, Top.class, Left[].class, int.class
  };

  public static void main(String[] args) {
    for (Top top : new Top[] {new Top() {}, new Right() {}, new Both(), new Own()})
      System.out.println(top.who());
    Wide wide = (a, b, c, d, e, f, g, h, i, j) -> "" + a + b + c + d + e + f + g + h + i + j;
    System.out.println(wide.many(1, 2, 3, 4, "five", 6, 7, 8, 9, 10));

    Object[] objects = {
      new ArrayList<>(), new LinkedList<>(), new TreeSet<>(), new LinkedBlockingDeque<>(), "",
      new int[0], new int[0][], new String[0], new Integer[0][], Array.newInstance(Own.class, 1),
      Array.newInstance(Short.class, 1, 1)
    };
    for (int round = 0; round < 2; round++) {
      for (Object object : objects) {
        StringBuilder row = new StringBuilder();
        for (Class<?> type : TYPES) row.append(type.isInstance(object) ? 'x' : '.');
        row.append(object instanceof Deque).append(object instanceof Comparable[]);
        System.out.println(row);
      }
    }

    long hash = 0;
    for (int length = 0; length < 40; length++) {
      for (int shift = -3; shift <= 3; shift++) {
        byte[] bytes = new byte[50];
        Integer[] boxes = new Integer[50];
        for (int i = 0; i < 50; i++) boxes[i] = 1000 + (bytes[i] = (byte) i);
        System.arraycopy(bytes, 3, bytes, 3 + shift, length);
        System.arraycopy(boxes, 3, boxes, 3 + shift, length);
        hash = hash * 31 + Arrays.hashCode(bytes) + Arrays.hashCode(boxes);
      }
    }
    System.out.println(hash);
  }
}
