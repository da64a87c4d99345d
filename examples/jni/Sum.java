/** Calls the C function in sum.c. host.c calls this class in turn. */
public class Sum {
  static {
    System.loadLibrary("sum");
  }

  static native long sum(int[] values);

  static String describe(int count) {
    int[] values = java.util.stream.IntStream.rangeClosed(1, count).toArray();
    return "1 + ... + " + count + " = " + sum(values);
  }

  public static void main(String[] args) {
    System.out.println(describe(10));
  }
}
