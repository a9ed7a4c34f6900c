/**
 * {@code logwright sim}, and the use that the course makes of it. Simulations run in a JVM of their own, because only a
 * new JVM can put a student's classes or a planted bug in front of the reference.
 */
@NullMarked
package dev.logwright.cli.sim;

import org.jspecify.annotations.NullMarked;
