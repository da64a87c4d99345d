// A debuggable method has roots even where it only throws. They must hold when making the exception
// collects.
// RUN: dexc --debuggable --check-allocation %s -o %t
// RUN: env DEXRT_OPTIONS="-Xgc:stress -Xgc:verify" %t | FileCheck %s
// CHECK: caught 400

class Main {
  int take(long first, Object second, long third, Object fourth) {
    return 0;
  }

  static int shuffle(Object second, long first, Object fourth, long third, Main receiver) {
    return receiver.take(first, second, third, fourth);
  }

  static int index(int[] values, int index, boolean flag, long number) {
    return flag ? new StringBuilder().append(values[index]).length() : values[index] + (int) number;
  }

  public static void main(String[] args) {
    int caught = 0;
    for (int i = 0; i < 400; i++) {
      try {
        if (i % 2 == 0) shuffle(new Object(), 12345, new int[1], 54321, null);
        else index(new int[1], i, i % 4 == 1, 777);
      } catch (NullPointerException | ArrayIndexOutOfBoundsException expected) {
        caught++;
      }
    }
    System.out.println("caught " + caught);
  }
}
