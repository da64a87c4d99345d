package dexrt.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Makes this static method the target's class initializer, in place of the JDK's. */
@Target(ElementType.METHOD)
public @interface Initializer {}
