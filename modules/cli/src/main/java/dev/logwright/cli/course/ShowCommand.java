package dev.logwright.cli.course;

import dev.logwright.course.catalog.Exercise;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code logwright show}. */
@Command(name = "show", description = "Show an exercise's task.")
public final class ShowCommand extends DeskCommand {
    @Parameters(arity = "0..1", paramLabel = "ID", description = Desk.ID_HELP)
    private @Nullable String id;

    @Override
    boolean run(Desk desk) {
        Exercise exercise = desk.exercise(id);
        printTask(desk, exercise);
        desk.screen().blank();
        desk.screen().suggest("check " + exercise.id(), "test your work");
        desk.screen().suggest("hint " + exercise.id(), "if you are stuck");
        return true;
    }

    static void printTask(Desk desk, Exercise exercise) {
        Screen screen = desk.screen();
        screen.line(screen.bold(exercise.title()));
        screen.line(screen.dim(
                exercise.id() + ", chapter " + desk.course().chapterOf(exercise).number() + ", about "
                        + exercise.minutes() + " minutes" + (exercise.core() ? ", on the core path" : "")));
        screen.blank();
        screen.markdown(exercise.task().replaceFirst("^# " + Pattern.quote(exercise.title()) + "\n+", ""));
        screen.blank();
        screen.line(screen.bold("Your file  ") + desk.workspace().relative(exercise.starter()));
        if (!exercise.isProperty()) {
            screen.line(screen.bold("Its tests  ") + desk.workspace().relative(exercise.testFile()));
        }
    }
}
