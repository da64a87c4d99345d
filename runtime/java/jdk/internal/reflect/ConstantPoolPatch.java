package jdk.internal.reflect;

import dexrt.AnnotationEncoder;
import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** Holds only what annotations refer to. */
@Patch(ConstantPool.class)
public class ConstantPoolPatch {
  private AnnotationEncoder source;

  private ConstantPoolPatch() {}

  public static ConstantPool of(AnnotationEncoder source) {
    var pool = new ConstantPoolPatch();
    pool.source = source;
    return (ConstantPool) (Object) pool;
  }

  @Replace
  public String getUTF8At(int index) {
    return (String) source.getConstant(index);
  }

  @Replace
  public int getIntAt(int index) {
    return ((Number) source.getConstant(index)).intValue();
  }

  @Replace
  public long getLongAt(int index) {
    return (Long) source.getConstant(index);
  }

  @Replace
  public float getFloatAt(int index) {
    return (Float) source.getConstant(index);
  }

  @Replace
  public double getDoubleAt(int index) {
    return (Double) source.getConstant(index);
  }
}
