package java.lang.reflect;

import dexrt.patch.Alias;
import dexrt.patch.Patch;

@Patch(RecordComponent.class)
final class RecordComponentPatch {
  @Alias Class<?> clazz;
  @Alias String name;
  @Alias Class<?> type;
  @Alias Method accessor;
  @Alias String signature;
  @Alias byte[] annotations;

  @Alias
  RecordComponentPatch() {}
}
