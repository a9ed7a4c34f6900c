package dev.logwright.course.catalog;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Every chapter, in order.
 *
 * @param problems what could not be read, and so is missing from the chapters
 */
public record Course(Path root, List<Chapter> chapters, List<String> problems) {
    public static Course read(Path root) {
        List<Chapter> chapters = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (Path folder : TextFiles.in(root.resolve("exercises"))) {
            boolean written =
                    Files.exists(folder.resolve("chapter.properties")) || Files.exists(folder.resolve("tasks"));
            if (written && folder.getFileName().toString().matches("\\d\\d-[a-z-]+")) {
                try {
                    chapters.add(Chapter.read(root, folder, problem -> problems.add(problem.getMessage())));
                } catch (CourseException e) {
                    problems.add(e.getMessage());
                }
            }
        }
        Set<String> taken = new TreeSet<>();
        for (Chapter chapter : chapters) {
            for (Exercise exercise : chapter.exercises()) {
                if (!taken.add(exercise.id()) || !taken.add(exercise.className())) {
                    problems.add(exercise.taskFile() + ": an earlier exercise has the same id or the same class");
                }
            }
        }
        return new Course(root, List.copyOf(chapters), List.copyOf(problems));
    }

    public List<Exercise> exercises() {
        return chapters.stream()
                .flatMap(chapter -> chapter.exercises().stream())
                .toList();
    }

    public List<Step> steps() {
        return chapters.stream().flatMap(chapter -> chapter.steps().stream()).toList();
    }

    /** Finds an exercise by its id, or by the name of its class. */
    public Optional<Exercise> exercise(String name) {
        return exercises().stream()
                .filter(exercise ->
                        exercise.id().equals(name) || exercise.simpleName().equals(name))
                .findFirst();
    }

    /** Finds a chapter by any of its names: {@code 01-queue}, {@code queue}, {@code 01} or {@code 1}. */
    public Optional<Chapter> chapter(String name) {
        return chapters.stream().filter(chapter -> chapter.isCalled(name)).findFirst();
    }

    public Chapter chapterOf(Step step) {
        return chapter(step.chapter()).orElseThrow();
    }
}
