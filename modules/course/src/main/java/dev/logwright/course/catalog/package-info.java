/**
 * Reads the course from its files: chapters, exercises, hints and wrong answers.
 *
 * <p>A {@link dev.logwright.course.catalog.Step} is something that a student can pass: an exercise, or a chapter's
 * capstone. Listing and finding steps needs only {@code exercises/}, so it works where there are no answers. A mistake
 * in a file is a {@link dev.logwright.course.catalog.CourseException} that names the file.
 */
@NullMarked
package dev.logwright.course.catalog;

import org.jspecify.annotations.NullMarked;
