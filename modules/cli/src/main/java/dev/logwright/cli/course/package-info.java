/**
 * The commands of the course: those that a student learns with, and {@code course}, for those who write exercises.
 *
 * <p>They find and print; the judging is in {@code dev.logwright.course}. Apache Kafka has no counterpart.
 */
@NullMarked
package dev.logwright.cli.course;

import org.jspecify.annotations.NullMarked;
