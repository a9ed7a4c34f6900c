package dev.logwright.course.catalog;

import java.nio.file.Path;

/** Something is wrong with the course's files or the workspace. The message is written for the user. */
public final class CourseException extends RuntimeException {
    public CourseException(String message) {
        super(message);
    }

    public CourseException(String message, Throwable cause) {
        super(message, cause);
    }

    public CourseException(Path file, String cause) {
        super(file + ": " + cause);
    }
}
