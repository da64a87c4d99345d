package dexrt.patch;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Gives a method this body, or makes it native. Gives a static final field this constant value, in
 * all code that reads it.
 */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR, ElementType.FIELD})
public @interface Replace {}
