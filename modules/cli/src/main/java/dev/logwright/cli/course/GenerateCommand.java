package dev.logwright.cli.course;

import dev.logwright.cli.CommandFailure;
import dev.logwright.course.authoring.Generator;
import dev.logwright.course.catalog.Chapter;
import dev.logwright.course.catalog.Exercise;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code logwright course generate}. */
@Command(name = "generate", description = "Cut the starters and the answers from the reference.")
final class GenerateCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "CHAPTER", description = "Only this chapter.")
    private @Nullable String name;

    @Override
    public Integer call() {
        Desk desk = Desk.open(spec);
        List<Chapter> chapters = name == null ? desk.course().chapters() : List.of(desk.chapter(name));
        if (ProveCommand.isUnreadable(desk, name == null ? "" : chapters.get(0).id())) {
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
                            + ", which has been edited. To replace it, with a backup: logwright reset "
                            + exercise.id());
        }
        return kept.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
