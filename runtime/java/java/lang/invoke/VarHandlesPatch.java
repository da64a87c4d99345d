package java.lang.invoke;

import dexrt.Memory;
import dexrt.Unsupported;
import dexrt.patch.Drop;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.foreign.MemoryLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

@Patch(VarHandles.class)
@Drop({
  "java/lang/invoke/VarHandle(Boolean|Byte|Char|Short|Int|Long|Float|Double|Reference)s(\\$.*)?",
  "java/lang/invoke/VarHandleByteArray.*",
  "java/lang/invoke/VarHandleSegmentAs.*"
})
final class VarHandlesPatch {
  @Replace
  static VarHandle makeFieldHandle(MemberName field, Class<?> receiver, boolean writesFinal) {
    return DexVarHandle.ofField(field, receiver, writesFinal);
  }

  @Replace
  static VarHandle makeArrayElementHandle(Class<?> arrayType) {
    return DexVarHandle.ofArray(arrayType);
  }

  @Replace
  static VarHandle byteArrayViewHandle(Class<?> arrayType, boolean isBigEndian) {
    return DexVarHandle.ofView(byte[].class, arrayType, isBigEndian);
  }

  @Replace
  static VarHandle makeByteBufferViewHandle(Class<?> arrayType, boolean isBigEndian) {
    return DexVarHandle.ofView(ByteBuffer.class, arrayType, isBigEndian);
  }

  @Replace
  static VarHandle memorySegmentViewHandle(Class<?> type, MemoryLayout layout, long alignmentMask,
      boolean isFixed, long offset, ByteOrder order) {
    if (!isFixed) {
      throw Unsupported.generatingCode();
    }
    boolean isAligned = alignmentMask >= Memory.sizeOf(type) - 1;
    return DexVarHandle.ofSegment(type, layout, offset, isAligned, order == ByteOrder.BIG_ENDIAN);
  }
}
