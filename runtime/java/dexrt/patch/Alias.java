package dexrt.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Declares a member that the target has, so that the overlay can use it. The member becomes at
 * least as visible as its alias, and a field is no longer final unless the patch's initializer alone
 * assigns it.
 */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR, ElementType.FIELD})
public @interface Alias {}
