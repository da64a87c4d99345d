package jdk.internal.reflect;

import dexrt.patch.Drop;
import dexrt.patch.Initializer;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import jdk.internal.misc.Unsafe;

/** Reflection goes through the runtime and Unsafe, where the JDK would make method handles. */
@Patch(MethodHandleAccessorFactory.class)
@Drop({
  "jdk/internal/reflect/Direct(Method|Constructor)HandleAccessor(\\$.*)?",
  "jdk/internal/reflect/MethodHandle\\w+FieldAccessorImpl"
})
final class MethodHandleAccessorFactoryPatch {
  @Initializer
  static void initialize() {}

  @Replace
  static MethodAccessorImpl newMethodAccessor(Method method, boolean isCallerSensitive) {
    return new DexMethodAccessor(method);
  }

  @Replace
  static ConstructorAccessorImpl newConstructorAccessor(Constructor<?> constructor) {
    return new DexConstructorAccessor(constructor.getDeclaringClass(), constructor);
  }

  @Replace
  static ConstructorAccessorImpl newSerializableConstructorAccessor(
      Class<?> type, Constructor<?> inherited) {
    if (!inherited.getDeclaringClass().isAssignableFrom(type)) {
      throw new UnsupportedOperationException(inherited + " not a superclass of " + type.getName());
    }
    return new DexConstructorAccessor(type, inherited);
  }

  @Replace
  static FieldAccessorImpl newFieldAccessor(Field field, boolean isReadOnly) {
    Unsafe.getUnsafe().ensureClassInitialized(field.getDeclaringClass());
    return new DexFieldAccessor(field, isReadOnly);
  }
}
