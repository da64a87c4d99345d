package java.lang.invoke;

import dexrt.Unsupported;
import dexrt.patch.Initializer;
import dexrt.patch.Patch;

/** Whatever needs a lambda form would go on to generate code. */
@Patch(LambdaForm.class)
class LambdaFormPatch {
  @Initializer
  static void initialize() {
    throw Unsupported.generatingCode();
  }
}
