package java.lang;

import dexrt.Frame;
import dexrt.patch.Alias;
import dexrt.patch.Patch;
import dexrt.patch.Replace;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

@Patch(StackWalker.class)
final class StackWalkerPatch {
  @Alias boolean retainClassRef;

  @Alias
  native boolean hasOption(StackWalker.Option option);

  @Replace
  public <T> T walk(Function<? super Stream<StackWalker.StackFrame>, ? extends T> function) {
    boolean showsReflection = hasOption(StackWalker.Option.SHOW_REFLECT_FRAMES)
        || hasOption(StackWalker.Option.SHOW_HIDDEN_FRAMES);
    return function.apply(Frame.listOf(Thread.currentThread(), retainClassRef).stream()
        .dropWhile(frame -> frame.getOwner() == StackWalker.class)
        .filter(frame -> showsReflection || !frame.isReflective())
        .map(frame -> frame));
  }

  @Replace
  public void forEach(Consumer<? super StackWalker.StackFrame> action) {
    walk(Stream::toList).forEach(action);
  }

  @Replace
  public Class<?> getCallerClass() {
    return walk(Stream::toList).stream()
        .filter(frame -> !((Frame) frame).isReflective())
        .skip(1)
        .findFirst()
        .orElseThrow(() -> new IllegalCallerException("no caller frame"))
        .getDeclaringClass();
  }
}
