package dexrt;

import java.lang.ClassPatch;
import java.lang.reflect.DexMembers;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import sun.invoke.util.Wrapper;

/** Proxy classes, whose methods have no code of their own: the runtime hands each call to us. */
public final class Proxies {
  private static final AtomicInteger COUNT = new AtomicInteger();

  /** One method of a proxy class, which may stand for those of several interfaces. */
  private static final class Entry {
    final Method method;
    List<Class<?>> exceptions;

    Entry(Method method) {
      this.method = method;
      exceptions = List.of(method.getExceptionTypes());
    }

    /** Leaves the checked exceptions that the other method allows too. */
    void restrictTo(Method other) {
      List<Class<?>> theirs = List.of(other.getExceptionTypes());
      exceptions = Stream.concat(
          exceptions.stream().filter(type -> isAmong(type, theirs)),
          theirs.stream().filter(type -> isAmong(type, exceptions))).toList();
    }
  }

  private Proxies() {}

  public static Class<?> defineClass(ClassLoader loader, List<Class<?>> interfaces) {
    String folder = null;
    for (Class<?> type : interfaces) {
      if (!Modifier.isPublic(type.getModifiers())) {
        if (folder != null && !folder.equals(type.getPackageName())) {
          throw new IllegalArgumentException("non-public interfaces from different packages");
        }
        folder = type.getPackageName();
      }
    }
    int flags = Modifier.FINAL | (folder == null ? Modifier.PUBLIC : 0);
    String prefix = folder == null ? "jdk.proxy1." : folder.isEmpty() ? "" : folder + ".";
    String descriptor = "L" + prefix.replace('.', '/') + "$Proxy" + COUNT.getAndIncrement() + ";";

    Entry[] entries = collectMethods(interfaces);
    var methods = new String[2 * entries.length];
    for (int index = 0; index < entries.length; ++index) {
      methods[2 * index] = entries[index].method.getName();
      methods[2 * index + 1] = getDescriptor(entries[index].method);
    }
    Class<?> type = define(descriptor, flags, interfaces.toArray(new Class<?>[0]), methods);
    ClassPatch.of(type).adopt(loader, entries);
    return type;
  }

  public static boolean isProxyClass(Class<?> type) {
    return ClassPatch.of(type).classData instanceof Entry[];
  }

  /** The first of several methods with one name and descriptor is the one that handlers see. */
  private static Entry[] collectMethods(List<Class<?>> interfaces) {
    List<Method> methods = new ArrayList<>();
    for (Method method : Object.class.getMethods()) {
      if (!Modifier.isFinal(method.getModifiers())) {
        methods.add(method);
      }
    }
    for (Class<?> type : interfaces) {
      Collections.addAll(methods, type.getMethods());
    }
    Map<String, Entry> entries = new LinkedHashMap<>();
    Map<String, List<Class<?>>> results = new HashMap<>();
    for (Method method : methods) {
      if (Modifier.isStatic(method.getModifiers())) {
        continue;
      }
      String key = method.getName() + getDescriptor(method);
      Entry earlier = entries.putIfAbsent(key, new Entry(method));
      if (earlier != null) {
        earlier.restrictTo(method);
      } else {
        results.computeIfAbsent(key.substring(0, key.indexOf(')') + 1), name -> new ArrayList<>())
            .add(method.getReturnType());
      }
    }
    results.forEach(Proxies::checkResults);
    return entries.values().toArray(new Entry[0]);
  }

  private static void checkResults(String signature, List<Class<?>> results) {
    if (results.size() > 1
        && results.stream().noneMatch(
            narrowest -> results.stream().allMatch(other -> other.isAssignableFrom(narrowest)))) {
      throw new IllegalArgumentException(
          "methods with same signature "
              + signature + " but incompatible return types: " + results);
    }
  }

  private static String getDescriptor(Method method) {
    return Metadata.methodDescriptor(DexMembers.addressOf(method));
  }

  private static boolean isAmong(Class<?> type, List<Class<?>> supertypes) {
    return supertypes.stream().anyMatch(supertype -> supertype.isAssignableFrom(type));
  }

  /** The runtime calls this for the method with this index in the proxy's class. */
  static Object dispatch(Object proxy, int index, Object[] arguments) throws Throwable {
    Entry entry = ((Entry[]) ClassPatch.of(proxy.getClass()).classData)[index];
    Object result;
    try {
      result = Proxy.getInvocationHandler(proxy)
          .invoke(proxy, entry.method, arguments.length == 0 ? null : arguments);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable checked) {
      throw isAmong(checked.getClass(), entry.exceptions)
          ? checked
          : new UndeclaredThrowableException(checked);
    }
    Class<?> type = entry.method.getReturnType();
    if (type == void.class) {
      return null;
    }
    return type.isPrimitive()
        ? Wrapper.asWrapperType(type).cast(Objects.requireNonNull(result))
        : type.cast(result);
  }

  private static native Class<?> define(
      String descriptor, int flags, Class<?>[] interfaces, String[] namesAndDescriptors);
}
