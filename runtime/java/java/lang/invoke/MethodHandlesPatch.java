package java.lang.invoke;

import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.util.Arrays;
import sun.invoke.util.Wrapper;

/** The combinators that the JDK builds from lambda forms; the others are made of these. */
@Patch(MethodHandles.class)
class MethodHandlesPatch {
  @Alias
  private static native Class<?>[] insertArgumentsChecks(MethodHandle target, int count, int at);

  @Alias
  private static native int dropArgumentChecks(MethodType type, int at, Class<?>[] dropped);

  @Alias
  private static native void filterArgumentChecks(MethodHandle target, int at, MethodHandle filter);

  @Alias
  private static native MethodType collectArgumentsChecks(
      MethodHandle target, int at, MethodHandle filter);

  @Alias
  private static native void filterReturnValueChecks(MethodType target, MethodType filter);

  @Alias
  private static native Class<?> foldArgumentChecks(int at, MethodType target, MethodType combiner);

  @Replace
  private static MethodHandle makeIdentity(Class<?> type) {
    return new DexMethodHandle(MethodType.methodType(type, type), arguments -> arguments[0]);
  }

  @Replace
  private static MethodHandle makePrimitiveZero(Wrapper wrapper) {
    Object zero = wrapper.zero();
    return new DexMethodHandle(MethodType.methodType(wrapper.primitiveType()), _ -> zero);
  }

  @Replace
  public static MethodHandle insertArguments(MethodHandle target, int at, Object... values) {
    Class<?>[] types = insertArgumentsChecks(target, values.length, at);
    var bound = new Object[values.length];
    Arrays.setAll(bound,
        index -> DexMethodHandle.convert(values[index], Object.class, types[at + index], true));
    return new DexMethodHandle(target.type().dropParameterTypes(at, at + bound.length),
        arguments -> DexMethodHandle.run(target, DexMethodHandle.splice(arguments, at, 0, bound)));
  }

  @Replace
  static MethodHandle dropArgumentsTrusted(MethodHandle target, int at, Class<?>[] types) {
    int count = dropArgumentChecks(target.type(), at, types);
    return new DexMethodHandle(target.type().insertParameterTypes(at, types),
        arguments -> DexMethodHandle.run(target, DexMethodHandle.splice(arguments, at, count)));
  }

  @Replace
  public static MethodHandle permuteArguments(MethodHandle target, MethodType type, int... order) {
    int[] sources = order.clone();
    MethodHandles.permuteArgumentChecks(sources, type, target.type());
    return new DexMethodHandle(type, arguments ->
        DexMethodHandle.run(target, Arrays.stream(sources).mapToObj(i -> arguments[i]).toArray()));
  }

  @Replace
  public static MethodHandle collectArguments(MethodHandle target, int at, MethodHandle filter) {
    MethodType type = collectArgumentsChecks(target, at, filter);
    return combine(type, target, at, filter, filter.type().parameterCount());
  }

  @Replace
  public static MethodHandle foldArguments(MethodHandle target, int at, MethodHandle combiner) {
    boolean isVoid = foldArgumentChecks(at, target.type(), combiner.type()) == void.class;
    MethodType type = target.type().dropParameterTypes(at, isVoid ? at : at + 1);
    return combine(type, target, at, combiner, 0);
  }

  /** Passes the result of {@code first}, if any, in place of {@code consumed} of its arguments. */
  private static MethodHandle combine(
      MethodType type, MethodHandle target, int at, MethodHandle first, int consumed) {
    return new DexMethodHandle(type, arguments -> {
      Object value = DexMethodHandle.run(
          first, Arrays.copyOfRange(arguments, at, at + first.type().parameterCount()));
      return DexMethodHandle.run(target, first.type().returnType() == void.class
          ? DexMethodHandle.splice(arguments, at, consumed)
          : DexMethodHandle.splice(arguments, at, consumed, value));
    });
  }

  @Replace
  static MethodHandle filterArgument(MethodHandle target, int at, MethodHandle filter) {
    filterArgumentChecks(target, at, filter);
    return collectArguments(target, at, filter);
  }

  /** The positions count from one. */
  @Replace
  private static MethodHandle filterRepeatedArgument(
      MethodHandle target, MethodHandle filter, int[] positions) {
    for (int position : positions) {
      target = filterArgument(target, position - 1, filter);
    }
    return target;
  }

  @Replace
  public static MethodHandle filterReturnValue(MethodHandle target, MethodHandle filter) {
    filterReturnValueChecks(target.type(), filter.type());
    return collectArguments(filter, 0, target);
  }

  @Replace
  public static MethodHandle exactInvoker(MethodType type) {
    return makeInvoker(type, true);
  }

  @Replace
  public static MethodHandle invoker(MethodType type) {
    return makeInvoker(type, false);
  }

  @Replace
  public static MethodHandle spreadInvoker(MethodType type, int leadingCount) {
    return invoker(type).asSpreader(Object[].class, type.parameterCount() - leadingCount);
  }

  private static MethodHandle makeInvoker(MethodType type, boolean isExact) {
    return new DexMethodHandle(type.invokerType(), arguments -> ((DexMethodHandle) arguments[0])
        .call(type, isExact, DexMethodHandle.splice(arguments, 0, 1)));
  }
}
