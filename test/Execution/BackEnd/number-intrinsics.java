// REQUIRES: core
// RUN: %agree %s %S/Inputs/Edges.java

class Main {
  static void ints(int a, int b) {
    Edges.note(Integer.bitCount(a), Integer.reverse(a), Integer.reverseBytes(a), Integer.signum(a));
    Edges.note(Integer.numberOfLeadingZeros(a), Integer.numberOfTrailingZeros(a));
    Edges.note(Integer.highestOneBit(a), Integer.lowestOneBit(a), Integer.compare(a, b));
    Edges.note(Integer.rotateLeft(a, b), Integer.rotateRight(a, b), Integer.rotateLeft(a, 7));
    Edges.note(Short.reverseBytes((short) a), Character.reverseBytes((char) a));
    Edges.note(Math.abs(a), Math.min(a, b), Math.max(a, b), Math.min(a, 7), StrictMath.max(-1, a));
    Edges.note(Integer.compare(3, a), Float.floatToIntBits(Float.intBitsToFloat(a)));
  }

  static void longs(long a, long b) {
    Edges.note(Long.bitCount(a), Long.reverse(a), Long.reverseBytes(a), Long.signum(a));
    Edges.note(Long.numberOfLeadingZeros(a), Long.numberOfTrailingZeros(a));
    Edges.note(Long.highestOneBit(a), Long.lowestOneBit(a), Long.compare(a, b));
    Edges.note(Long.rotateLeft(a, (int) b), Long.rotateRight(a, (int) b), Long.rotateRight(a, 1));
    Edges.note(Math.abs(a), Math.min(a, b), Math.max(a, b), Math.multiplyHigh(a, b));
    Edges.note(Double.doubleToLongBits(Double.longBitsToDouble(a)));
  }

  static void doubles(double a, double b) {
    Edges.noteReals(Math.abs(a), Math.min(a, b), Math.max(a, b), Math.min(a, 0.0), Math.sqrt(a));
    Edges.noteReals(Math.ceil(a), Math.floor(a), Math.rint(a), Math.fma(a, b, -a), Math.fma(a, a, a));
    Edges.note(Math.round(a), Double.doubleToLongBits(a), Double.doubleToRawLongBits(a));
    Edges.noteTruths(Double.isNaN(a), Double.isInfinite(a), Double.isFinite(a));
    Edges.noteReals(Math.asin(a), Math.acos(a), Math.atan(a), Math.atan2(a, b), Math.expm1(a));
    Edges.noteReals(Math.sinh(a), Math.cosh(a), Math.tanh(a), Math.log1p(a));
    // The last bit of these is the platform's choice.
    Edges.noteReals((float) Math.sin(a), (float) Math.cos(a), (float) Math.tan(a));
    Edges.noteReals((float) Math.exp(a), (float) Math.log(a), (float) Math.log10(a));
    Edges.noteReals((float) Math.pow(a, b));
  }

  static void floats(float a, float b) {
    Edges.noteReals(Math.abs(a), Math.min(a, b), Math.max(a, b), Math.fma(a, b, -a));
    Edges.note(Math.round(a), Float.floatToIntBits(a), Float.floatToRawIntBits(a));
    Edges.noteTruths(Float.isNaN(a), Float.isInfinite(a), Float.isFinite(a));
  }

  public static void main(String[] args) {
    for (int a : Edges.INTS) {
      for (int b : Edges.INTS) {
        ints(a, b);
      }
      Edges.report("int " + a);
    }
    for (long a : Edges.LONGS) {
      for (long b : Edges.LONGS) {
        longs(a, b);
      }
      Edges.report("long " + a);
    }
    for (double a : Edges.DOUBLES) {
      for (double b : Edges.DOUBLES) {
        doubles(a, b);
      }
      Edges.report("double " + a);
    }
    for (float a : Edges.FLOATS) {
      for (float b : Edges.FLOATS) {
        floats(a, b);
      }
      Edges.report("float " + a);
    }
  }
}
