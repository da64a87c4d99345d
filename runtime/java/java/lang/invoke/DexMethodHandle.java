package java.lang.invoke;

import dexrt.Calls;
import dexrt.Conversions;
import dexrt.Unsupported;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;
import sun.invoke.util.Wrapper;

/** The only kind of method handle: a function of boxed arguments, where HotSpot generates code. */
public final class DexMethodHandle extends MethodHandle {
  /** Takes values of exactly the handle's parameter types, and must not change the array. */
  public interface Body {
    Object call(Object[] arguments) throws Throwable;
  }

  final Body body;
  private final boolean isVarargs;

  public DexMethodHandle(MethodType type, Body body) {
    this(type, body, false);
  }

  private DexMethodHandle(MethodType type, Body body, boolean isVarargs) {
    super(type, null);
    this.body = body;
    this.isVarargs = isVarargs;
  }

  /** Calls a handle whose type the arguments fit. */
  static Object run(MethodHandle handle, Object... arguments) throws Throwable {
    return ((DexMethodHandle) handle).body.call(arguments);
  }

  /** A copy in which {@code removed} values at {@code position} give way to the inserted ones. */
  static Object[] splice(Object[] values, int position, int removed, Object... inserted) {
    var result = Arrays.copyOf(values, values.length - removed + inserted.length, Object[].class);
    System.arraycopy(inserted, 0, result, position, inserted.length);
    System.arraycopy(values, position + removed, result, position + inserted.length,
        values.length - position - removed);
    return result;
  }

  /** Converts a value as asType does or, unless {@code strict}, as explicitCastArguments does. */
  static Object convert(Object value, Class<?> from, Class<?> to, boolean strict) {
    if (from == to) {
      return value;
    }
    if (!to.isPrimitive()) {
      return strict || !to.isInterface() ? to.cast(value) : value;
    }
    Wrapper wrapper = Wrapper.forPrimitiveType(to);
    if (to == void.class || from == void.class || value == null && !strict) {
      return wrapper.zero();
    }
    Object widened = Conversions.widen(Objects.requireNonNull(value), to);
    if (widened == null && (strict || Conversions.unboxedType(value) == null)) {
      throw new ClassCastException("Cannot cast " + value.getClass().getName() + " to "
          + wrapper.wrapperType().getName());
    }
    return widened == null ? wrapper.wrap(value) : widened;
  }

  /** A handle of the type {@code outer} that converts for one of the type {@code inner}. */
  static DexMethodHandle adapt(MethodType outer, MethodType inner, boolean strict, Body body) {
    return new DexMethodHandle(outer, arguments -> {
      var converted = new Object[arguments.length];
      for (int index = 0; index < converted.length; ++index) {
        converted[index] = convert(
            arguments[index], outer.parameterType(index), inner.parameterType(index), strict);
      }
      return convert(body.call(converted), inner.returnType(), outer.returnType(), strict);
    });
  }

  /** Does what invoke or invokeExact does at a call of this type. */
  public Object call(MethodType site, boolean isExact, Object[] arguments) throws Throwable {
    if (isExact && site != type()) {
      throw Invokers.newWrongMethodTypeException(type(), site);
    }
    return run(asType(site), arguments);
  }

  @Override
  public Object invokeWithArguments(Object... arguments) throws Throwable {
    Object[] values = arguments == null ? Calls.NO_ARGUMENTS : arguments;
    return call(MethodType.genericMethodType(values.length), false, values);
  }

  @Override
  MethodHandle asTypeUncached(MethodType site) {
    int last = type().parameterCount() - 1;
    if (!isVarargs
        || site.parameterCount() < last
        || site.parameterCount() == last + 1
            && type().lastParameterType().isAssignableFrom(site.lastParameterType())) {
      return super.asTypeUncached(site);
    }
    return asCollector(type().lastParameterType(), site.parameterCount() - last).asType(site);
  }

  @Override
  public boolean isVarargsCollector() {
    return isVarargs;
  }

  @Override
  public MethodHandle asVarargsCollector(Class<?> arrayType) {
    int last = type().parameterCount() - 1;
    asCollectorChecks(arrayType, last, 0);
    var fixed =
        (DexMethodHandle) asFixedArity().asType(type().changeParameterType(last, arrayType));
    return new DexMethodHandle(fixed.type(), fixed.body, true);
  }

  @Override
  public MethodHandle asFixedArity() {
    return isVarargs ? new DexMethodHandle(type(), body) : this;
  }

  @Override
  public MethodHandle withVarargs(boolean makeVarargs) {
    return makeVarargs ? asVarargsCollector(type().lastParameterType()) : asFixedArity();
  }

  @Override
  public MethodHandle asCollector(int position, Class<?> arrayType, int length) {
    asCollectorChecks(arrayType, position, length);
    return new DexMethodHandle(type().asCollectorType(arrayType, position, length), arguments -> {
      Object array = Array.newInstance(arrayType.getComponentType(), length);
      for (int index = 0; index < length; ++index) {
        Array.set(array, index, arguments[position + index]);
      }
      return body.call(splice(arguments, position, length, array));
    });
  }

  @Override
  public MethodHandle asSpreader(int position, Class<?> arrayType, int length) {
    MethodHandle target =
        asType(((MethodHandlePatch) (Object) this).asSpreaderChecks(arrayType, position, length));
    MethodType type = target.type().replaceParameterTypes(position, position + length, arrayType);
    return new DexMethodHandle(type, arguments -> {
      Object array = arguments[position];
      MethodHandleImpl.checkSpreadArgument(array, length);
      var elements = new Object[length];
      Arrays.setAll(elements, index -> Array.get(array, index));
      return run(target, splice(arguments, position, 1, elements));
    });
  }

  @Override
  public MethodHandle bindTo(Object receiver) {
    return MethodHandles.insertArguments(this, 0,
        type().leadingReferenceParameter().cast(receiver));
  }

  @Override
  MethodHandle copyWith(MethodType type, LambdaForm form) {
    return new DexMethodHandle(type, body);
  }

  @Override
  BoundMethodHandle rebind() {
    throw Unsupported.generatingCode();
  }
}
