package dev.logwright.cli.course;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.logwright.course.catalog.Chapter;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.check.Progress;
import dev.logwright.course.check.Status;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code logwright list}. */
@Command(name = "list", description = "List the exercises, and which of them you have passed.")
public final class ListCommand extends DeskCommand {
    @Option(names = "--json", description = "Print a JSON array, for scripts.")
    private boolean json;

    @Override
    boolean run(Desk desk) throws IOException {
        if (json) {
            desk.screen().line(toJson(desk));
        } else {
            printTable(desk);
        }
        return true;
    }

    private static void printTable(Desk desk) {
        Screen screen = desk.screen();
        Progress progress = desk.progress();
        int idWidth = desk.course().steps().stream()
                .mapToInt(step -> step.id().length())
                .max()
                .orElse(0);
        for (Chapter chapter : desk.course().chapters()) {
            screen.line(screen.bold("Chapter " + chapter.number() + ": " + chapter.title()));
            for (Step step : chapter.steps()) {
                String effort = step instanceof Exercise exercise
                        ? (exercise.core() ? "* " : "  ") + exercise.minutes() + " min"
                        : "";
                screen.line("  " + label(screen, progress.status(step)) + "  " + Screen.pad(step.id(), idWidth) + "  "
                        + screen.dim(Screen.pad(effort, 8)) + "  " + step.title());
            }
            screen.blank();
        }
        screen.line(screen.dim("* is on the core path, for when time is short."));
    }

    private static String label(Screen screen, Status status) {
        String word = Screen.pad(name(status), "started".length());
        return switch (status) {
            case PASSED -> screen.green(word);
            case STARTED -> screen.yellow(word);
            case TODO -> screen.dim(word);
        };
    }

    private static String toJson(Desk desk) throws IOException {
        Progress progress = desk.progress();
        var text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            json.writeStartArray();
            for (Exercise exercise : desk.course().exercises()) {
                json.writeStartObject();
                json.writeStringField("id", exercise.id());
                json.writeNumberField(
                        "chapter", desk.course().chapterOf(exercise).number());
                json.writeStringField("title", exercise.title());
                json.writeStringField("starter", desk.workspace().relative(exercise.starter()));
                json.writeStringField("reference", desk.workspace().relative(exercise.reference()));
                json.writeStringField("status", name(progress.status(exercise)));
                json.writeStringField("kind", exercise.isProperty() ? "property" : "code");
                json.writeNumberField("minutes", exercise.minutes());
                json.writeBooleanField("core", exercise.core());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        return text.toString();
    }

    private static String name(Status status) {
        return status.name().toLowerCase(Locale.ROOT);
    }
}
