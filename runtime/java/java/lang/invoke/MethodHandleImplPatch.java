package java.lang.invoke;

import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.Array;
import sun.invoke.util.Wrapper;

@Patch(MethodHandleImpl.class)
abstract class MethodHandleImplPatch {
  @Replace
  static MethodHandle makePairwiseConvertByEditor(
      MethodHandle target, MethodType type, boolean strict, boolean monobox) {
    return DexMethodHandle.adapt(type, target.type(), strict, ((DexMethodHandle) target).body);
  }

  @Replace
  static MethodHandle makeArrayElementAccessor(
      Class<?> arrayType, MethodHandleImpl.ArrayAccess access) {
    VarHandle element = MethodHandles.arrayElementVarHandle(arrayType);
    if (access == MethodHandleImpl.ArrayAccess.LENGTH) {
      return new DexMethodHandle(
          MethodType.methodType(int.class, arrayType), arguments -> Array.getLength(arguments[0]));
    }
    return element.toMethodHandle(access == MethodHandleImpl.ArrayAccess.GET
        ? VarHandle.AccessMode.GET
        : VarHandle.AccessMode.SET);
  }

  @Replace
  static MethodHandle makeGuardWithTest(MethodHandle test, MethodHandle yes, MethodHandle no) {
    return new DexMethodHandle(yes.type(), arguments ->
        DexMethodHandle.run((Boolean) DexMethodHandle.run(test, arguments) ? yes : no, arguments));
  }

  @Replace
  static MethodHandle makeGuardWithCatch(MethodHandle target, Class<?> type, MethodHandle handler) {
    return new DexMethodHandle(target.type(), arguments -> {
      try {
        return DexMethodHandle.run(target, arguments);
      } catch (Throwable thrown) {
        if (!type.isInstance(thrown)) {
          throw thrown;
        }
        return DexMethodHandle.run(handler, DexMethodHandle.splice(arguments, 0, 0, thrown));
      }
    });
  }

  @Replace
  static MethodHandle throwException(MethodType type) {
    return new DexMethodHandle(type, arguments -> {
      throw (Throwable) arguments[0];
    });
  }

  @Replace
  static MethodHandle makeConstantReturning(Class<?> type, Object value) {
    Object constant =
        type.isPrimitive() ? Wrapper.forPrimitiveType(type).convert(value, type) : type.cast(value);
    return new DexMethodHandle(MethodType.methodType(type), _ -> constant);
  }
}
