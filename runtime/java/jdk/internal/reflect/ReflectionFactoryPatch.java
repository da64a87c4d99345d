package jdk.internal.reflect;

import dexrt.Calls;
import dexrt.patch.Drop;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.Constructor;
import java.lang.reflect.DexMembers;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Reflection calls through the runtime, however often, and generates no bytecode. */
@Patch(ReflectionFactory.class)
@Drop("jdk/internal/reflect/(MethodAccessorGenerator|AccessorGenerator)(\\$.*)?")
class ReflectionFactoryPatch {
  @Replace
  public MethodAccessor newMethodAccessor(Method method) {
    return new NativeMethodAccessorImpl(method);
  }

  @Replace
  public ConstructorAccessor newConstructorAccessor(Constructor<?> constructor) {
    Class<?> type = constructor.getDeclaringClass();
    if (type == Class.class || Modifier.isAbstract(type.getModifiers())) {
      return new InstantiationExceptionConstructorAccessorImpl(
          type == Class.class ? "Can not instantiate java.lang.Class" : null);
    }
    return new NativeConstructorAccessorImpl(constructor);
  }

  /** A constructor for serialization, which makes an instance of a subclass. */
  @Replace
  private Constructor<?> generateConstructor(Class<?> type, Constructor<?> inherited) {
    var factory = (ReflectionFactory) (Object) this;
    Constructor<?> constructor = factory.newConstructor(inherited.getDeclaringClass(),
        inherited.getParameterTypes(), inherited.getExceptionTypes(), inherited.getModifiers(),
        DexMembers.addressOf(inherited), null, null, null);
    factory.setConstructorAccessor(
        constructor, arguments -> Calls.construct(type, inherited, arguments));
    constructor.setAccessible(true);
    return constructor;
  }
}
