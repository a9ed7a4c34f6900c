package dev.logwright.course.catalog;

import java.nio.file.Path;
import java.util.List;

/**
 * A chapter's integration test, which runs on all of the student's classes of that chapter together.
 *
 * @param wholeCourse whether their passing classes of every other chapter run too
 */
public record Capstone(
        @Override Path root,
        @Override String chapter,
        @Override String testClass,
        @Override List<Exercise> parts,
        boolean wholeCourse)
        implements Step {
    @Override
    public String id() {
        return chapter;
    }

    @Override
    public String title() {
        return "Capstone: your classes together";
    }
}
