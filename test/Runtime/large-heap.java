// The heap grows to 3 GB, where addresses no longer fit a signed integer. The
// arrays are left untouched, so this needs little memory.
// RUN: dexc %s -o %t
// RUN: env DEXRT_OPTIONS=-Xmx3100m %t | FileCheck %s

import java.util.HashMap;
import java.util.Map;

class Main {
  static final long[][] BALLAST = new long[6][];

  public static void main(String[] args) {
    long bytes = 0;
    for (int i = 0; i < BALLAST.length; i++) {
      BALLAST[i] = new long[i == 0 ? 64 << 20 : 62 << 20];
      BALLAST[i][BALLAST[i].length - 1] = i;
      bytes += 8L * BALLAST[i].length;
    }
    Map<Integer, String> map = new HashMap<>();
    for (int i = 0; i < 200_000; i++) map.put(i, "value " + i);
    System.gc();
    for (int i = 0; i < 200_000; i += 2) map.put(i, map.get(i + 1) + "!");
    System.gc();
    // CHECK: true 5 value 199999!
    System.out.println((bytes > 3_000_000_000L) + " " + BALLAST[5][(62 << 20) - 1] + " " + map.get(199_998));
  }
}
