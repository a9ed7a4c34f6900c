/**
 * Runs the system on a student's own classes.
 *
 * <p>An exercise is a real class of the reference, so the student's version can take its place by coming first on one
 * flat class path. {@link dev.logwright.course.StudentBuild} compiles the versions that pass, and {@link
 * dev.logwright.course.Shadowing} makes sure, in the JVM that runs them, that they really did take its place.
 *
 * <p>The subpackages are the course's engine: {@code catalog} reads its files, {@code check} judges a student's work,
 * {@code trial} runs tests in a JVM of their own, and {@code authoring} generates and proves the exercises. Apache
 * Kafka has no counterpart.
 */
@NullMarked
package dev.logwright.course;

import org.jspecify.annotations.NullMarked;
