package dev.logwright.cli.course;

import dev.logwright.course.catalog.Step;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code logwright watch}. */
@Command(name = "watch", description = "Show the task, check on every save, and move on when it passes.")
public final class WatchCommand extends DeskCommand {
    @Parameters(arity = "0..1", paramLabel = "ID", description = Desk.ID_HELP)
    private @Nullable String id;

    @Override
    boolean run(Desk desk) throws IOException, InterruptedException {
        Optional<Step> first = id == null ? desk.progress().next(desk.course()) : Optional.of(desk.exercise(id));
        if (first.isPresent()) {
            new Watch(desk, first.get()).run();
        } else {
            Overview.printNext(desk);
        }
        return true;
    }
}
