package dev.logwright.wire;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * What a number, boolean or string reads as in the versions that lack it. A field without this annotation reads as null
 * if it is nullable, and otherwise as zero, false, empty or no error.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Default {
    String value();
}
