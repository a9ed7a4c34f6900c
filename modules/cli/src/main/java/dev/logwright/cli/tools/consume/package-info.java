/**
 * {@code logwright consume}, which stands for {@code kafka-console-consumer.sh}. It commits by hand, after each write to
 * standard output has succeeded, so that a group never moves past a record that was not printed.
 */
@NullMarked
package dev.logwright.cli.tools.consume;

import org.jspecify.annotations.NullMarked;
