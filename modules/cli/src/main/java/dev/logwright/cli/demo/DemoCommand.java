package dev.logwright.cli.demo;

import dev.logwright.cli.CommandFailure;
import dev.logwright.course.StudentBuild;
import dev.logwright.course.catalog.Course;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.check.Progress;
import dev.logwright.course.check.Status;
import dev.logwright.course.check.Workspace;
import dev.logwright.lab.demo.DemoJvm;
import dev.logwright.lab.demo.Demos;
import dev.logwright.lab.demo.Narrator;
import dev.logwright.lab.process.Classes;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Narrates a real run. */
@Command(name = "demo", description = "Watch a narrated run of the broker, or of one chapter's classes.")
public final class DemoCommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(names = "--chapter", paramLabel = "N", description = "Show the system as far as chapter N builds it.")
    private @Nullable Integer chapter;

    @Option(names = "--mine", description = "Use your own class for each exercise that passes.")
    private boolean mine;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "The text file to send through the broker (default: the README).")
    private @Nullable Path file;

    @Override
    public Integer call() throws IOException, InterruptedException {
        int number = chooseDemo();
        Workspace workspace = Workspace.current();
        Path root = workspace.root();
        Path data = chooseFile(root);
        PrintWriter out = spec.commandLine().getOut();

        var jvm = new DemoJvm(root, data, Classes.INHERITED, PATIENCE);
        if (mine) {
            StudentBuild build = StudentBuild.compile();
            introduce(build, new Narrator(out));
            out.println();
            jvm = new DemoJvm(root, data, Classes.of(build), PATIENCE);
        }
        jvm.run(number, out);
        out.println();
        pointOnward(workspace, new Narrator(out));
        return 0;
    }

    private int chooseDemo() {
        int number = chapter == null ? Demos.WHOLE_SYSTEM : chapter;
        if (!Demos.all().containsKey(number) || (chapter != null && number == Demos.WHOLE_SYSTEM)) {
            String chapters = Demos.all().tailMap(1).keySet().stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(", "));
            throw new ParameterException(
                    spec.commandLine(), "There is no demo of chapter " + number + ". Choose from " + chapters + ".");
        }
        return number;
    }

    private Path chooseFile(Path root) {
        if (file == null) {
            return root.resolve("README.md");
        }
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            String problem = Files.exists(file) ? "is not a file that can be read" : "does not exist";
            throw new CommandFailure(
                    file + " " + problem + ". Give --file a text file, or leave it out to use the README.");
        }
        return file.toAbsolutePath();
    }

    /** Lists the student's classes, and the reference's that stand in for the rest of the chapter. */
    private void introduce(StudentBuild build, Narrator narrator) {
        List<List<String>> rows = new ArrayList<>();
        int unlisted = 0;
        for (Exercise exercise : Course.read(Workspace.current().root()).exercises()) {
            Optional<String> obstacle = build.leftOut().stream()
                    .filter(left -> left.id().equals(exercise.id()))
                    .map(StudentBuild.LeftOut::reason)
                    .findFirst();
            // A chapter's demo uses nothing from later chapters.
            if (exercise.isProperty() || (chapter != null && chapterOf(exercise) > chapter)) {
                continue;
            }
            if (obstacle.isEmpty()) {
                rows.add(List.of(exercise.simpleName(), "yours"));
            } else if (isInChapter(exercise)) {
                rows.add(List.of(exercise.simpleName(), "the reference's: " + exercise.id() + " " + obstacle.get()));
            } else {
                unlisted++;
            }
        }
        if (!rows.isEmpty()) {
            narrator.table(List.of("class", "whose"), rows);
        }
        if (unlisted > 0) {
            narrator.say(
                    rows.isEmpty()
                            ? "None of your exercises passes yet, so every class is the reference's."
                            : "Every other class is the reference's.");
        }
    }

    /** Prefers a step of the chapter that was just shown. */
    private void pointOnward(Workspace workspace, Narrator narrator) {
        Course course = Course.read(workspace.root());
        var progress = new Progress(workspace);
        Optional<Step> next = course.steps().stream()
                .filter(step -> isInChapter(step) && progress.status(step) != Status.PASSED)
                .findFirst()
                .or(() -> progress.next(course));
        narrator.heading("Your turn");
        if (next.isEmpty()) {
            narrator.say("You have passed every exercise.");
            return;
        }
        Step step = next.get();
        narrator.say("Next: %s.", step.title());
        String check = "./logwright check " + step.id();
        narrator.show(step instanceof Exercise ? List.of("./logwright show " + step.id(), check) : List.of(check));
    }

    private boolean isInChapter(Step step) {
        return chapter != null && chapterOf(step) == chapter;
    }

    private static int chapterOf(Step step) {
        return Integer.parseInt(step.chapter().substring(0, 2));
    }
}
