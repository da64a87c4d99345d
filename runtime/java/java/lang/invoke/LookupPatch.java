package java.lang.invoke;

import dexrt.Calls;
import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.DexMembers;
import java.util.Objects;
import jdk.internal.misc.Unsafe;

/** Keeps the JDK's access checks, and makes handles that call as reflection does. */
@Patch(MethodHandles.Lookup.class)
final class LookupPatch {
  @Alias
  private native boolean restrictProtectedReceiver(MemberName member);

  private MethodHandles.Lookup self() {
    return (MethodHandles.Lookup) (Object) this;
  }

  @Replace
  private MethodHandle getDirectMethodCommon(byte kind, Class<?> owner, MemberName method,
      boolean restricts, MethodHandles.Lookup caller)
      throws IllegalAccessException {
    self().checkMethod(kind, owner, method);
    int address = DexMembers.addressOf(MemberNamePatch.getMember(method));
    boolean selects = kind != MethodHandleInfo.REF_invokeSpecial;
    MethodType type = method.getMethodType();
    if (method.isStatic()) {
      return new DexMethodHandle(type, arguments -> Calls.call(address, true, null, arguments))
          .setVarargs(method);
    }
    Class<?> receiver =
        restricts && !selects || restrictProtectedReceiver(method) ? self().lookupClass() : owner;
    return new DexMethodHandle(type.insertParameterTypes(0, receiver), arguments ->
        Calls.call(address, selects, Objects.requireNonNull(arguments[0]),
            DexMethodHandle.splice(arguments, 0, 1))).setVarargs(method);
  }

  @Replace
  private MethodHandle getDirectConstructorCommon(Class<?> owner, MemberName constructor)
      throws IllegalAccessException {
    self().checkAccess((byte) MethodHandleInfo.REF_newInvokeSpecial, owner, constructor);
    int address = DexMembers.addressOf(MemberNamePatch.getMember(constructor));
    return new DexMethodHandle(constructor.getMethodType().changeReturnType(owner), arguments -> {
      Object instance = Unsafe.getUnsafe().allocateInstance(owner);
      Calls.call(address, false, instance, arguments);
      return instance;
    }).setVarargs(constructor);
  }

  @Replace
  private MethodHandle getDirectFieldCommon(byte kind, Class<?> owner, MemberName field)
      throws IllegalAccessException {
    self().checkField(kind, owner, field);
    Class<?> receiver = restrictProtectedReceiver(field) ? self().lookupClass() : owner;
    return DexVarHandle.ofField(field, receiver, true).toMethodHandle(
        field.isGetter() ? VarHandle.AccessMode.GET_VOLATILE : VarHandle.AccessMode.SET_VOLATILE);
  }

  @Replace
  public MethodHandle bind(Object receiver, String name, MethodType type)
      throws NoSuchMethodException, IllegalAccessException {
    MethodHandle handle = self().findVirtual(receiver.getClass(), name, type);
    return handle.bindTo(receiver).withVarargs(handle.isVarargsCollector());
  }
}
