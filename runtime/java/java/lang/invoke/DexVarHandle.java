package java.lang.invoke;

import dexrt.Conversions;
import dexrt.Memory;
import dexrt.Metadata;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.lang.reflect.DexMembers;
import java.nio.ByteBuffer;
import java.nio.ReadOnlyBufferException;
import java.nio.file.AccessMode;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jdk.internal.access.SharedSecrets;
import jdk.internal.foreign.AbstractMemorySegmentImpl;
import jdk.internal.misc.Unsafe;
import jdk.internal.util.Preconditions;

/**
 * The only kind of VarHandle. An aligned variable is always accessed with volatile semantics, which
 * serve every weaker mode.
 */
public final class DexVarHandle extends VarHandle {
  /** Checks the coordinates at the start of the arguments, and finds the variable. */
  private interface Locator {
    Location locate(Object[] arguments, boolean isWrite);
  }

  /** @param type the type that a stored reference must have */
  private record Location(Object base, long offset, Class<?> type) {}

  private final Class<?> valueType;
  private final List<Class<?>> coordinates;
  private final Locator locator;
  private final Set<AccessMode> modes;
  private final boolean swapsBytes;

  private DexVarHandle(Class<?> valueType, List<Class<?>> coordinates, Locator locator,
      Set<AccessMode> modes, boolean swapsBytes, boolean exact) {
    super(null, exact);
    this.valueType = valueType;
    this.coordinates = coordinates;
    this.locator = locator;
    this.modes = modes;
    this.swapsBytes = swapsBytes;
  }

  static VarHandle ofField(MemberName field, Class<?> receiver, boolean writesFinal) {
    Class<?> type = field.getFieldType();
    Class<?> owner = field.getDeclaringClass();
    long offset = Metadata.fieldOffset(DexMembers.addressOf(MemberNamePatch.getMember(field)));
    Set<AccessMode> modes =
        field.isFinal() && !writesFinal ? selectModes(AccessType.GET) : getModes(type);
    if (!field.isStatic()) {
      return new DexVarHandle(type, List.of(receiver),
          (arguments, isWrite) -> new Location(Objects.requireNonNull(arguments[0]), offset, type),
          modes, false, false);
    }
    return new DexVarHandle(type, List.of(), (arguments, isWrite) -> {
      Unsafe.getUnsafe().ensureClassInitialized(owner);
      return new Location(owner, offset, type);
    }, modes, false, false);
  }

  static VarHandle ofArray(Class<?> arrayType) {
    Class<?> type = getComponent(arrayType);
    return new DexVarHandle(type, List.of(arrayType, int.class), (arguments, isWrite) -> {
      int index = Preconditions.checkIndex(
          (Integer) arguments[1], Array.getLength(arguments[0]), Preconditions.AIOOBE_FORMATTER);
      return new Location(
          arguments[0], Memory.getOffset(type, index), arguments[0].getClass().getComponentType());
    }, getModes(type), false, false);
  }

  /** A view of a byte[] or of a ByteBuffer. */
  static VarHandle ofView(Class<?> container, Class<?> arrayType, boolean isBigEndian) {
    Class<?> type = getComponent(arrayType);
    int size = Memory.sizeOf(type);
    if (!type.isPrimitive() || size == 1) {
      throw new UnsupportedOperationException();
    }
    Set<AccessMode> modes = getViewModes(type, container != byte[].class);
    return new DexVarHandle(type, List.of(container, int.class), (arguments, isWrite) -> {
      ByteBuffer buffer =
          arguments[0] instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : (ByteBuffer) arguments[0];
      if (buffer.isReadOnly() && isWrite) {
        throw new ReadOnlyBufferException();
      }
      int index = Preconditions.checkIndex((Integer) arguments[1], buffer.limit() - (size - 1),
          container == byte[].class ? Preconditions.AIOOBE_FORMATTER : null);
      var access = SharedSecrets.getJavaNioAccess();
      return new Location(
          access.getBufferBase(buffer), access.getBufferAddress(buffer) + index, type);
    }, modes, isBigEndian, false);
  }

  /** A value at an offset within a layout, whose place in a segment is the second coordinate. */
  static VarHandle ofSegment(
      Class<?> type, MemoryLayout layout, long offset, boolean isAligned, boolean isBigEndian) {
    List<Class<?>> coordinates = List.of(MemorySegment.class, long.class);
    return new DexVarHandle(type, coordinates, (arguments, isWrite) -> {
      var segment = (AbstractMemorySegmentImpl) arguments[0];
      long start = (Long) arguments[1];
      segment.checkEnclosingLayout(start, layout, !isWrite);
      segment.sessionImpl().checkValidState();
      return new Location(
          segment.unsafeGetBase(), segment.unsafeGetOffset() + start + offset, type);
    }, getViewModes(type, isAligned), isBigEndian, false);
  }

  private static Set<AccessMode> getViewModes(Class<?> type, boolean mayBeAtomic) {
    return !mayBeAtomic ? EnumSet.of(AccessMode.GET, AccessMode.SET)
        : type == int.class || type == long.class ? getModes(type)
        : Memory.sizeOf(type) <= 2 ? selectModes(AccessType.GET, AccessType.SET)
        : getModes(Object.class);
  }

  private static Class<?> getComponent(Class<?> arrayType) {
    if (!arrayType.isArray()) {
      throw new IllegalArgumentException("not an array: " + arrayType);
    }
    return arrayType.getComponentType();
  }

  private static Set<AccessMode> selectModes(AccessType... types) {
    Set<AccessMode> modes = EnumSet.allOf(AccessMode.class);
    modes.removeIf(mode -> !Arrays.asList(types).contains(mode.at));
    return modes;
  }

  private static Set<AccessMode> getModes(Class<?> type) {
    boolean adds = type.isPrimitive() && type != boolean.class;
    boolean hasBits = type.isPrimitive() && type != float.class && type != double.class;
    Set<AccessMode> modes = EnumSet.allOf(AccessMode.class);
    modes.removeIf(mode -> !adds && mode.methodName().startsWith("getAndAdd")
        || !hasBits && mode.methodName().startsWith("getAndBitwise"));
    return modes;
  }

  /** Does what the mode's method does at a call of this type. */
  public Object call(AccessMode mode, MethodType site, Object[] arguments) {
    MethodType type = accessModeType(mode);
    if (site == type) {
      return access(mode, arguments);
    }
    if (exact || !type.isConvertibleTo(site)) {
      throw Invokers.newWrongMethodTypeException(type, site);
    }
    for (int index = 0; index < arguments.length; ++index) {
      arguments[index] = DexMethodHandle.convert(
          arguments[index], site.parameterType(index), type.parameterType(index), true);
    }
    return DexMethodHandle.convert(
        access(mode, arguments), type.returnType(), site.returnType(), true);
  }

  private Object access(AccessMode mode, Object[] arguments) {
    if (!modes.contains(mode)) {
      throw new UnsupportedOperationException();
    }
    Location location = locator.locate(arguments, mode.at != AccessType.GET);
    Object expected = mode.at == AccessType.GET ? null : arguments[coordinates.size()];
    Object operand = mode.at == AccessType.GET ? null : arguments[arguments.length - 1];
    return valueType.isPrimitive()
        ? accessPrimitive(mode, location.base, location.offset, expected, operand)
        : accessReference(mode, location, expected, operand);
  }

  private static Object accessReference(
      AccessMode mode, Location location, Object expected, Object value) {
    if (value != null && !location.type.isInstance(value)) {
      throw new ArrayStoreException();
    }
    Unsafe unsafe = Unsafe.getUnsafe();
    return switch (mode.at) {
      case GET -> unsafe.getReferenceVolatile(location.base, location.offset);
      case SET, GET_AND_UPDATE -> unsafe.getAndSetReference(location.base, location.offset, value);
      case COMPARE_AND_SET ->
          unsafe.compareAndSetReference(location.base, location.offset, expected, value);
      case COMPARE_AND_EXCHANGE ->
          unsafe.compareAndExchangeReference(location.base, location.offset, expected, value);
    };
  }

  private Object accessPrimitive(
      AccessMode mode, Object base, long offset, Object expected, Object operand) {
    int size = Memory.sizeOf(valueType);
    if (offset % size != 0) {
      if (mode == AccessMode.SET) {
        Memory.putBits(base, offset, size, encode(operand));
      } else if (mode != AccessMode.GET) {
        throw new IllegalStateException("Misaligned access");
      }
      return decode(Memory.getBits(base, offset, size));
    }
    boolean isTest = mode.at == AccessType.COMPARE_AND_SET;
    for (;;) {
      long bits = Memory.getBitsVolatile(base, offset, size);
      Object old = decode(bits);
      if (mode.at == AccessType.GET
          || (isTest || mode.at == AccessType.COMPARE_AND_EXCHANGE)
              && encode(old) != encode(expected)) {
        return isTest ? Boolean.FALSE : old;
      }
      if (Memory.compareAndSetBits(base, offset, size, bits, encode(update(mode, old, operand)))) {
        return isTest ? Boolean.TRUE : old;
      }
    }
  }

  private Object update(AccessMode mode, Object old, Object operand) {
    String name = mode.methodName();
    long left = Conversions.toBits(old);
    long right = Conversions.toBits(operand);
    if (name.startsWith("getAndBitwise")) {
      return Conversions.fromBits(name.contains("Xor") ? left ^ right
          : name.contains("Or") ? left | right
          : left & right, valueType);
    }
    if (!name.startsWith("getAndAdd")) {
      return operand;
    }
    return old instanceof Float single ? (Object) (single + (Float) operand)
        : old instanceof Double wide ? (Object) (wide + (Double) operand)
        : Conversions.fromBits(left + right, valueType);
  }

  private long encode(Object value) {
    return order(Conversions.toBits(value));
  }

  private Object decode(long bits) {
    return Conversions.fromBits(order(bits), valueType);
  }

  private long order(long bits) {
    return swapsBytes ? Long.reverseBytes(bits) >> 64 - 8 * Memory.sizeOf(valueType) : bits;
  }

  boolean supports(AccessMode mode) {
    return modes.contains(mode);
  }

  @Override
  MethodType accessModeTypeUncached(AccessType access) {
    return access.accessModeType(null, valueType, coordinates.toArray(new Class<?>[0]));
  }

  @Override
  public MethodHandle toMethodHandle(AccessMode mode) {
    return new DexMethodHandle(accessModeType(mode), arguments -> {
      Object result = access(mode, arguments);
      return mode.at == AccessType.SET ? null : result;
    });
  }

  @Override
  public VarHandle withInvokeExactBehavior() {
    return withExactness(true);
  }

  @Override
  public VarHandle withInvokeBehavior() {
    return withExactness(false);
  }

  private VarHandle withExactness(boolean isExact) {
    return isExact == exact
        ? this
        : new DexVarHandle(valueType, coordinates, locator, modes, swapsBytes, isExact);
  }
}
