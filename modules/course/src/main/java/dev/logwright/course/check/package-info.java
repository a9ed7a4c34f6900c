/**
 * Judges a student's work, and remembers how far they have come.
 *
 * <p>{@link dev.logwright.course.check.Checker} compiles one exercise's file and no other, compares its signatures with
 * the reference's, and puts it on trial with the reference filling in the rest. That is why a broken file in one
 * exercise cannot affect another. {@link dev.logwright.course.check.Progress} keeps a hash of whatever passed, so an
 * edit takes the pass away with nothing to invalidate.
 */
@NullMarked
package dev.logwright.course.check;

import org.jspecify.annotations.NullMarked;
