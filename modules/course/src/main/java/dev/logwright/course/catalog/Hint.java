package dev.logwright.course.catalog;

import java.util.List;
import java.util.stream.Stream;

/** One of an exercise's three hints, each of which gives away more than the last. */
public record Hint(String heading, String text) {
    private static final List<String> HEADINGS = List.of("A nudge", "The approach", "Almost the code");

    public static List<Hint> allFor(Exercise exercise) {
        List<Hint> hints = Stream.of(
                        TextFiles.read(exercise.hintFile()).concat("\n").split("(?m)^(?=## )"))
                .filter(section -> section.startsWith("## "))
                .map(section -> section.substring(3).split("\n", 2))
                .map(parts -> new Hint(
                        parts[0].strip(), parts[1].replaceFirst("^\\s*\n", "").stripTrailing()))
                .filter(hint -> !hint.text().isEmpty())
                .toList();
        if (!hints.stream().map(Hint::heading).toList().equals(HEADINGS)) {
            throw new CourseException(
                    exercise.hintFile(), "needs three sections, none empty: ## " + String.join(", ## ", HEADINGS));
        }
        return hints;
    }
}
