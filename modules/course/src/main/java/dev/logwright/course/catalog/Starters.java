package dev.logwright.course.catalog;

import java.nio.file.Path;
import java.util.List;

/**
 * Tells a starter that nobody has touched from a student's work. Each chapter has a generated list of its starters'
 * hashes, so the answer needs neither the reference nor git, and holds after the reference has moved on.
 */
public final class Starters {
    private Starters() {}

    public static Path listFile(Path chapterFolder) {
        return chapterFolder.resolve("starters.properties");
    }

    /** Returns the list's line for an exercise whose starter has this text. */
    public static String entry(Exercise exercise, String text) {
        return exercise.id() + "=" + TextFiles.hash(List.of(text));
    }

    public static boolean isUntouched(Exercise exercise, String text) {
        return TextFiles.readOrEmpty(listFile(exercise.chapterFolder()))
                .lines()
                .anyMatch(entry(exercise, text)::equals);
    }
}
