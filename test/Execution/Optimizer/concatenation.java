// REQUIRES: core
// RUN: %agree --levels=2 --flag=--verify-each --runtime=-Xgc:stress %s
// RUN: dex-translate %t.agree/program.jar --whole-program --passes=hgraph-fuse-concatenation -j1 \
// RUN:   --mlir-print-ir-after=hgraph-fuse-concatenation --method='^LMain;->(all|caught|chosen|nullStart|reused)' -o %t.o 2>&1 | FileCheck %s

class Main {
  public static void main(String[] args) {
    String[] strings = {null, "", "plain", "\u00e9", "\u4e16\u754c"};
    long[] numbers = {0, -1, 9, 10, Integer.MIN_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
    for (String s : strings) {
      for (long n : numbers) {
        String line = all(s, (int) n, n, n == 9 ? '\u0100' : 'c', n > 0, n / 3f, n / 0.0, s);
        System.out.println(line.hashCode() + " " + line.length() + " " + line.equals(new String(line.toCharArray())));
        System.out.println((caught(s, (int) n) + chosen(s, (int) n) + nullStart(s) + reused(s)).hashCode());
      }
    }
  }

  // CHECK-LABEL: "LMain;->all(
  // CHECK-NOT: hgraph.new_instance
  // CHECK: StringConcatHelper;->newString
  static String all(String s, int i, long l, char c, boolean z, float f, double d, Object o) {
    return "<" + s + i + ":" + l + c + z + f + d + o + (byte) i + ">";
  }

  // CHECK-LABEL: "LMain;->caught(
  // CHECK: StringConcatHelper;->newString
  static String caught(String s, int i) {
    try {
      return new StringBuilder().append(s).append(100 / i).append(s + i).toString();
    } catch (ArithmeticException e) {
      return s;
    }
  }

  // CHECK-LABEL: "LMain;->chosen(
  // CHECK: StringBuilder;->toString
  static String chosen(String s, int i) {
    StringBuilder builder = new StringBuilder("a");
    if (i > 0) builder.append(s);
    return builder.append(i).toString();
  }

  // CHECK-LABEL: "LMain;->nullStart(
  // CHECK: StringBuilder;->toString
  static String nullStart(String s) {
    try {
      return new StringBuilder(s).append(1).toString();
    } catch (NullPointerException e) {
      return "thrown";
    }
  }

  // CHECK-LABEL: "LMain;->reused(
  // CHECK: StringBuilder;->toString
  static String reused(String s) {
    StringBuilder builder = new StringBuilder().append(s);
    return builder.toString().concat(builder.append('!').toString());
  }
}
