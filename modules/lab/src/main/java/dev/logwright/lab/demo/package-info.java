/**
 * The narrated runs behind {@code logwright demo}.
 *
 * <p>A {@link dev.logwright.lab.demo.ChapterDemo} drives the real classes and tells a {@link
 * dev.logwright.lab.demo.Narrator} what happened. Every figure that it prints comes from that run, so with a student's
 * classes on the class path it shows what they did. {@link dev.logwright.lab.demo.Demos} lists the demos.
 */
@NullMarked
package dev.logwright.lab.demo;

import org.jspecify.annotations.NullMarked;
