/**
 * Keeps the exercises true to the reference.
 *
 * <p>The reference is the only source of answers. {@link dev.logwright.course.authoring.Generator} cuts each starter
 * and each answer from it, and {@link dev.logwright.course.authoring.Proof} shows that the tests accept the answer and
 * reject both the starter and every wrong answer.
 */
@NullMarked
package dev.logwright.course.authoring;

import org.jspecify.annotations.NullMarked;
