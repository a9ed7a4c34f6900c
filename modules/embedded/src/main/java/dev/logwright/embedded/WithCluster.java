package dev.logwright.embedded;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives JUnit 5 tests an {@link EmbeddedCluster}, as a parameter of a test, a constructor or a set-up method.
 *
 * <p>On a class, one cluster serves all its tests and nested classes, and is closed after the last. On a method, that
 * test has a cluster of its own, which is the place for one that stops or kills brokers.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(ClusterExtension.class)
public @interface WithCluster {
    int brokers() default 1;

    /** Settings for every broker, each as {@code key=value}. */
    String[] settings() default {};
}
