package dexrt.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a class whose members are merged into a class of the JDK when the core library is built.
 *
 * <p>Members without an annotation of this package are added. Everywhere in the overlay the patch
 * stands for its target, so a cast between the two by way of Object does nothing. A patch has no
 * nested classes, static blocks or field initializers other than constants. The build fails if
 * something that it names is missing.
 */
@Target(ElementType.TYPE)
public @interface Patch {
  Class<?> value() default void.class;

  /** The binary name of a target that the patch cannot see. */
  String name() default "";
}
