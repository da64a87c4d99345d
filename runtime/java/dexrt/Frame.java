package dexrt;

import java.lang.ClassPatch;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** An activation of a method. */
public final class Frame implements StackWalker.StackFrame {
  private static final int TRACE_LIMIT = 1024;
  private static final int NATIVE_LINE = -2;

  private final int method;
  private final int line;
  private final Class<?> owner;
  private final boolean showsClass;

  private Frame(int method, int line, boolean showsClass) {
    this.method = method;
    this.line = line;
    this.showsClass = showsClass;
    owner = Metadata.methodOwner(method);
  }

  /** The frames of a thread, innermost first, or null if it is not alive. */
  public static List<Frame> listOf(Thread thread, boolean showsClasses) {
    int[] backtrace = capture(thread, Integer.MAX_VALUE);
    return backtrace == null
        ? null
        : listVisible(backtrace, showsClasses, thread != Thread.currentThread());
  }

  /** The trace of an exception, without the frames that made it. */
  public static StackTraceElement[] getTrace(Class<?> exception, int[] backtrace) {
    List<Frame> frames = backtrace == null ? List.of() : listVisible(backtrace, false, false);
    int first = 0;
    for (String maker : new String[] {"fillInStackTrace", "<init>"}) {
      while (first < frames.size()
          && frames.get(first).getMethodName().equals(maker)
          && frames.get(first).owner.isAssignableFrom(exception)) {
        ++first;
      }
    }
    return toTrace(frames.subList(first, frames.size()));
  }

  public static StackTraceElement[] toTrace(List<Frame> frames) {
    var trace = new StackTraceElement[Math.min(frames.size(), TRACE_LIMIT)];
    for (int index = 0; index < trace.length; ++index) {
      trace[index] = frames.get(index).toStackTraceElement();
    }
    return trace;
  }

  /** Leaves out the frames that HotSpot would not have. It hides some more, but not in a dump. */
  private static List<Frame> listVisible(int[] backtrace, boolean showsClasses, boolean isDump) {
    int[] numbers = decode(backtrace);
    List<Frame> frames = new ArrayList<>(numbers.length / 2);
    for (int index = 0; index < numbers.length; index += 2) {
      var frame = new Frame(numbers[index], numbers[index + 1], showsClasses);
      if (!Metadata.isAddedByD8(frame.method)
          && !Metadata.isAddedByD8(frame.owner)
          && !frame.getClassName().startsWith("dexrt.")
          && (isDump || !frame.isHidden())) {
        frames.add(frame);
      }
    }
    return frames;
  }

  private boolean isHidden() {
    return ClassPatch.of(owner).isCore()
        && AnnotationSet.ofMethod(method).find("Ljdk/internal/vm/annotation/Hidden;") != null;
  }

  public Class<?> getOwner() {
    return owner;
  }

  public boolean isReflective() {
    return owner == Method.class
        || owner == Constructor.class
        || getClassName().startsWith("jdk.internal.reflect.");
  }

  @Override
  public String getClassName() {
    return owner.getName();
  }

  @Override
  public String getMethodName() {
    return Metadata.methodName(method);
  }

  @Override
  public Class<?> getDeclaringClass() {
    if (!showsClass) {
      throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
    }
    return owner;
  }

  @Override
  public MethodType getMethodType() {
    return MethodType.fromMethodDescriptorString(
        getDescriptor(), getDeclaringClass().getClassLoader());
  }

  @Override
  public String getDescriptor() {
    return Metadata.methodDescriptor(method);
  }

  @Override
  public int getByteCodeIndex() {
    return -1;
  }

  @Override
  public String getFileName() {
    return Metadata.sourceFile(owner);
  }

  @Override
  public int getLineNumber() {
    return line;
  }

  @Override
  public boolean isNativeMethod() {
    return line == NATIVE_LINE;
  }

  @Override
  public StackTraceElement toStackTraceElement() {
    String module = ClassPatch.of(owner).isCore() ? "java.base" : null;
    return new StackTraceElement(
        null, module, null, getClassName(), getMethodName(), getFileName(), line);
  }

  @Override
  public String toString() {
    return toStackTraceElement().toString();
  }

  private static native int[] capture(Thread thread, int limit);

  private static native int[] decode(int[] backtrace);
}
