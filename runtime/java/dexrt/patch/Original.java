package dexrt.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Declares a copy of a method as the JDK has it, for its replacement to call. */
@Target(ElementType.METHOD)
public @interface Original {
  /** The name of the method, which may be {@code <clinit>}. */
  String value();
}
