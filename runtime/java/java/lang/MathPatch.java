package java.lang;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** These are the functions that optimized code calls directly; see natives/Math.cpp. */
@Patch(Math.class)
final class MathPatch {
  @Replace
  public static native double sin(double x);

  @Replace
  public static native double cos(double x);

  @Replace
  public static native double tan(double x);

  @Replace
  public static native double exp(double x);

  @Replace
  public static native double log(double x);

  @Replace
  public static native double log10(double x);

  @Replace
  public static native double pow(double x, double y);
}
