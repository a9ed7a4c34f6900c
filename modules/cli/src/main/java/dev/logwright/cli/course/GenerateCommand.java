package dev.logwright.cli.course;

import dev.logwright.cli.CommandFailure;
import dev.logwright.course.authoring.Generator;
import dev.logwright.course.catalog.Chapter;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.check.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code logwright course generate}. */
@Command(name = "generate", description = "Cut the starters and the answers from the reference.")
final class GenerateCommand extends DeskCommand {

    @Parameters(arity = "0..1", paramLabel = "CHAPTER", description = "Only this chapter.")
    private @Nullable String name;

    @Override
    boolean run(Desk desk) {
        List<Chapter> chapters = name == null ? desk.course().chapters() : List.of(desk.chapter(name));
        if (desk.lacksPartOf(
                name == null ? desk.course().steps() : chapters.get(0).steps())) {
            throw new CommandFailure("nothing was generated, because of the mistakes above.");
        }
        List<Exercise> kept = new ArrayList<>();
        for (Chapter chapter : chapters) {
            Generator.Result result = Generator.generate(chapter);
            result.written()
                    .forEach(file ->
                            desk.screen().line("wrote " + desk.workspace().relative(file)));
            if (result.written().isEmpty() && result.kept().isEmpty()) {
                desk.screen().line(chapter.id() + " is up to date");
            }
            kept.addAll(result.kept());
        }
        for (Exercise exercise : kept) {
            desk.workspace()
                    .warnings()
                    .accept("kept " + desk.workspace().relative(exercise.starter())
                            + ", which has been edited. To replace it, with a backup: "
                            + Workspace.command("reset " + exercise.id()));
        }
        return kept.isEmpty();
    }
}
