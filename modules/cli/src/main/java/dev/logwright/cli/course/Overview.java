package dev.logwright.cli.course;

import dev.logwright.course.catalog.Chapter;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.check.Progress;
import dev.logwright.course.check.Status;
import picocli.CommandLine.Model.CommandSpec;

/** What {@code logwright} shows with no arguments: how far the student has come, and what to do next. */
public final class Overview {
    private Overview() {}

    public static void print(CommandSpec spec) {
        Desk desk = Desk.open(spec);
        Screen screen = desk.screen();
        Progress progress = desk.progress();
        screen.line(screen.bold("Logwright") + ": a Kafka-compatible broker, and a course in which you write it.");
        screen.blank();
        for (Chapter chapter : desk.course().chapters()) {
            long passed = chapter.exercises().stream()
                    .filter(each -> progress.status(each) == Status.PASSED)
                    .count();
            String capstone = progress.status(chapter.capstone()) == Status.PASSED ? ", and the capstone" : "";
            screen.line("  " + Screen.pad(chapter.number() + ". " + chapter.title(), 28) + " "
                    + screen.bar(passed, chapter.exercises().size())
                    + passed + " of " + chapter.exercises().size() + " passed" + capstone);
        }
        screen.blank();
        printNext(desk);
        screen.suggest("list", "every exercise");
        screen.suggest("--help", "every command");
    }

    static void printNext(Desk desk) {
        Screen screen = desk.screen();
        Step next = desk.progress().next(desk.course()).orElse(null);
        if (next == null) {
            screen.line(screen.green("Every exercise and every capstone passes."));
        } else if (next instanceof Exercise exercise) {
            screen.line("Next: " + screen.bold(next.title()) + " (about " + exercise.minutes() + " minutes)");
            screen.suggest("show " + next.id(), "read the task");
            screen.suggest("watch", "check it on every save");
        } else {
            screen.line("Next: "
                    + screen.bold("the capstone of chapter "
                            + desk.course().chapterOf(next).number()));
            screen.suggest("check " + next.id(), "test your classes together");
        }
    }
}
