package dev.logwright.course.catalog;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A mistake that the tests must catch, made by editing the reference.
 *
 * <pre>
 * Why: One line on why this is wrong.
 * Class: some.other.Class      (optional; aims the hunks after it at that class)
 * &#64;&#64;
 *  a line of context
 * -a line to remove
 * +a line to add
 * </pre>
 *
 * @param sources the classes that it edits, with the edits made
 */
public record WrongAnswer(Path file, String why, List<Source> sources) {
    public static WrongAnswer read(Exercise exercise, Path file) {
        return read(exercise.root(), Objects.requireNonNullElse(exercise.subject(), exercise.className()), file);
    }

    /** Reads one that belongs to no exercise, and so must name every class that it edits. */
    public static WrongAnswer read(Path root, Path file) {
        return read(root, "", file);
    }

    private static WrongAnswer read(Path root, String firstTarget, Path file) {
        List<String> lines = TextFiles.read(file).lines().toList();
        if (lines.isEmpty() || !lines.get(0).matches("Why: *\\S.*")) {
            throw new CourseException(file, "the first line must be 'Why: ' and the reason that this answer is wrong");
        }
        Map<String, List<Hunk>> hunks = new LinkedHashMap<>();
        String target = firstTarget;
        Hunk hunk = null;
        for (int i = 1; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.startsWith("Class:")) {
                target = line.substring("Class:".length()).strip();
                hunk = null;
            } else if (line.startsWith("@@")) {
                if (target.isEmpty()) {
                    throw new CourseException(file, "a line of 'Class: ' and a name must come before line " + (i + 1));
                }
                hunk = new Hunk(file, i + 1, new ArrayList<>());
                hunks.computeIfAbsent(target, name -> new ArrayList<>()).add(hunk);
            } else if (hunk != null && line.matches("[-+ ].*")) {
                hunk.lines().add(line);
            } else if (!line.isBlank()) {
                throw new CourseException(
                        file, "line " + (i + 1) + " must be @@, or follow one and start with a space, - or +");
            }
        }
        if (hunks.isEmpty()) {
            throw new CourseException(file, "there is no hunk; each starts with a line of @@");
        }
        List<Source> sources = new ArrayList<>();
        hunks.forEach((className, edits) -> sources.add(edit(findReference(root, className, file), edits)));
        return new WrongAnswer(file, lines.get(0).substring("Why:".length()).strip(), List.copyOf(sources));
    }

    private static Source findReference(Path root, String className, Path diff) {
        return TextFiles.in(root.resolve("modules")).stream()
                .map(module -> module.resolve("src/main/java").resolve(Source.fileName(className)))
                .filter(Files::isRegularFile)
                .findFirst()
                .map(file -> new Source(className, file, TextFiles.read(file)))
                .orElseThrow(() -> new CourseException(diff, "no module has the class " + className));
    }

    private static Source edit(Source reference, List<Hunk> hunks) {
        List<String> original = reference.text().lines().toList();
        List<String> edited = new ArrayList<>(original);
        hunks.forEach(hunk -> hunk.apply(original, edited));
        return new Source(reference.className(), reference.file(), String.join("\n", edited) + "\n");
    }
}
