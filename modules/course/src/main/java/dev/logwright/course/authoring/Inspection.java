package dev.logwright.course.authoring;

import dev.logwright.course.catalog.Chapter;
import dev.logwright.course.catalog.Course;
import dev.logwright.course.catalog.CourseException;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Hint;
import dev.logwright.course.catalog.Markers;
import dev.logwright.course.catalog.Source;
import dev.logwright.course.catalog.TextFiles;
import dev.logwright.course.check.Signatures;
import dev.logwright.course.check.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The part of the proof that needs no test run: every file is there, well formed and current, and none is left over. */
final class Inspection {
    private static final int MIN_WRONG_ANSWERS = 3;

    private final Workspace workspace;

    Inspection(Workspace workspace) {
        this.workspace = workspace;
    }

    List<String> of(Exercise exercise) {
        List<String> problems = new ArrayList<>();
        try {
            Hint.allFor(exercise);
        } catch (CourseException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
        if (exercise.task().isBlank()) {
            problems.add(exercise.taskFile() + ": there is no task after the front matter");
        }
        if (TextFiles.readOrEmpty(exercise.workedAnswer()).isBlank()) {
            problems.add(exercise.workedAnswer() + ": the worked answer is missing");
        }
        if (exercise.wrongAnswers().size() < MIN_WRONG_ANSWERS) {
            problems.add(exercise.solutionFolder().resolve("wrong") + ": needs at least " + MIN_WRONG_ANSWERS
                    + " wrong answers, and has " + exercise.wrongAnswers().size());
        }
        Path test = exercise.isProperty() ? exercise.reference() : exercise.testFile();
        if (TextFiles.read(test).lines().noneMatch(line -> line.strip().startsWith("@Property"))) {
            problems.add(test + ": has no @Property");
        }
        if (exercise.isProperty() != exercise.testClass().endsWith(Exercise.PROPERTY_SUFFIX)) {
            problems.add(exercise.taskFile()
                    + ": a test that students write, and no other, must have a name that ends in "
                    + Exercise.PROPERTY_SUFFIX + ", by which solutions/pom.xml keeps their work out of the build");
        }
        if (!exercise.isProperty()) {
            for (String member : Signatures.exposed(exercise.className(), workspace.classPath())) {
                problems.add(exercise.reference() + ": " + member + " must be private, or move to another class,"
                        + " because a student's copy of this class replaces it");
            }
        }
        var cutter = new Cutter(exercise);
        for (Source generated : List.of(cutter.starter(), cutter.answer())) {
            problems.addAll(stale(Map.of(generated.file(), generated.text())));
        }
        return problems;
    }

    List<String> of(Chapter chapter) {
        Map<Path, String> generated = Generator.filesOf(chapter);
        Set<Path> known = new TreeSet<>(generated.keySet());
        Course.read(workspace.root()).exercises().forEach(exercise -> known.add(exercise.reference()));
        for (Exercise exercise : chapter.exercises()) {
            known.addAll(List.of(exercise.taskFile(), exercise.hintFile(), exercise.workedAnswer()));
            known.addAll(exercise.wrongAnswers());
            generated.remove(exercise.starter());
            generated.remove(exercise.answer());
        }
        List<String> problems = new ArrayList<>(stale(generated));
        Stream.of(
                        TextFiles.under(chapter.folder().resolve("tasks"), ".md"),
                        TextFiles.under(chapter.folder().resolve("hints"), ".md"),
                        TextFiles.under(chapter.folder().resolve("src/main"), ".java"),
                        TextFiles.under(chapter.folder().resolve("src/test"), Exercise.PROPERTY_SUFFIX + ".java"),
                        TextFiles.under(workspace.root().resolve("solutions").resolve(chapter.id()), ""),
                        marked(workspace.root().resolve("modules").resolve(chapter.id())))
                .flatMap(List::stream)
                .filter(file ->
                        !known.contains(file) && !file.getFileName().toString().startsWith("."))
                .forEach(file -> problems.add(file + ": belongs to no exercise in chapter.properties"));
        return problems;
    }

    /** Finds answers and marked classes in chapters that the course does not have. */
    List<String> of(Course course) {
        return Stream.concat(
                        TextFiles.in(course.root().resolve("solutions")).stream()
                                .filter(Files::isDirectory),
                        TextFiles.in(course.root().resolve("modules")).stream()
                                .filter(module -> !marked(module).isEmpty()))
                .filter(folder -> folder.getFileName().toString().matches("\\d\\d-.*"))
                .filter(folder ->
                        course.chapter(folder.getFileName().toString()).isEmpty())
                .map(folder -> folder + ": has answers or markers, but exercises/ has no such chapter")
                .toList();
    }

    private static List<Path> marked(Path module) {
        return TextFiles.under(module.resolve("src"), ".java").stream()
                .filter(file -> TextFiles.read(file).lines().anyMatch(Markers::isMarker))
                .toList();
    }

    private static List<String> stale(Map<Path, String> files) {
        return Generator.stale(files).stream()
                .map(file -> file + ": is not what the generator makes of the reference. Run: "
                        + Workspace.command("course generate"))
                .toList();
    }
}
