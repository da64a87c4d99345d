package dexrt;

import java.lang.invoke.DexMethodHandle;
import java.lang.invoke.DexVarHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What the compiler turns invoke-polymorphic into. */
public final class Polymorphic {
  private static final Map<String, MethodType> TYPES = new ConcurrentHashMap<>();

  private Polymorphic() {}

  /** Each argument is boxed as the descriptor says, and so is the result. */
  public static Object invoke(Object receiver, String name, String descriptor, Object[] arguments)
      throws Throwable {
    MethodType type = TYPES.get(descriptor);
    if (type == null) {
      type = MethodType.methodType(
          Metadata.resolveResult(descriptor), Metadata.resolveParameters(descriptor));
      TYPES.put(descriptor, type);
    }
    if (receiver instanceof DexVarHandle variable) {
      return variable.call(VarHandle.AccessMode.valueFromMethodName(name), type, arguments);
    }
    return ((DexMethodHandle) receiver).call(type, name.equals("invokeExact"), arguments);
  }
}
