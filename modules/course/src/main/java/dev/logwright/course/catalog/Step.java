package dev.logwright.course.catalog;

import java.nio.file.Path;
import java.util.List;

/** Something that a student can pass. */
public sealed interface Step permits Exercise, Capstone {
    /** Returns the name that {@code logwright check} takes. */
    String id();

    String title();

    Path root();

    /** Returns the name of the chapter's folder, such as {@code 01-queue}. */
    String chapter();

    String testClass();

    /** Returns the exercises whose files are under test. */
    List<Exercise> parts();

    default Path chapterFolder() {
        return root().resolve("exercises").resolve(chapter());
    }

    default Path testFolder() {
        return chapterFolder().resolve("src/test/java");
    }

    default Path testFile() {
        return testFolder().resolve(Source.fileName(testClass()));
    }
}
