package jdk.internal.misc;

import dexrt.patch.Patch;
import dexrt.patch.Replace;

/** The layout of arrays is that of ABI/Objects.h. */
@Patch(Unsafe.class)
final class UnsafePatch {
  @Replace static final int ARRAY_BOOLEAN_BASE_OFFSET = 12;
  @Replace static final int ARRAY_BOOLEAN_INDEX_SCALE = 1;
  @Replace static final int ARRAY_BYTE_BASE_OFFSET = 12;
  @Replace static final int ARRAY_BYTE_INDEX_SCALE = 1;
  @Replace static final int ARRAY_SHORT_BASE_OFFSET = 12;
  @Replace static final int ARRAY_SHORT_INDEX_SCALE = 2;
  @Replace static final int ARRAY_CHAR_BASE_OFFSET = 12;
  @Replace static final int ARRAY_CHAR_INDEX_SCALE = 2;
  @Replace static final int ARRAY_INT_BASE_OFFSET = 12;
  @Replace static final int ARRAY_INT_INDEX_SCALE = 4;
  @Replace static final int ARRAY_LONG_BASE_OFFSET = 16;
  @Replace static final int ARRAY_LONG_INDEX_SCALE = 8;
  @Replace static final int ARRAY_FLOAT_BASE_OFFSET = 12;
  @Replace static final int ARRAY_FLOAT_INDEX_SCALE = 4;
  @Replace static final int ARRAY_DOUBLE_BASE_OFFSET = 16;
  @Replace static final int ARRAY_DOUBLE_INDEX_SCALE = 8;
  @Replace static final int ARRAY_OBJECT_BASE_OFFSET = 12;
  @Replace static final int ARRAY_OBJECT_INDEX_SCALE = 4;
  @Replace static final int ADDRESS_SIZE = 8;
}
