package java.lang.invoke;

import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.util.Objects;

@Patch(MethodHandle.class)
abstract class MethodHandlePatch {
  @Alias private MethodType type;

  @Replace
  MethodHandlePatch(MethodType type, LambdaForm form) {
    this.type = Objects.requireNonNull(type);
  }

  @Alias
  native MethodType asSpreaderChecks(Class<?> arrayType, int position, int length);
}
