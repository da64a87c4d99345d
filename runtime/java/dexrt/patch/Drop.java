package dexrt.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Leaves out classes of the JDK that the annotated class makes needless. */
@Target(ElementType.TYPE)
public @interface Drop {
  /** Regular expressions for internal names. */
  String[] value();
}
