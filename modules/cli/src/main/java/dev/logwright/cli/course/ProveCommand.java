package dev.logwright.cli.course;

import dev.logwright.cli.CommandFailure;
import dev.logwright.course.authoring.Proof;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.check.TwoAtATime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code logwright course prove}. */
@Command(
        name = "prove",
        description = "Show that the tests accept the reference and reject the starters and the wrong answers.")
final class ProveCommand extends DeskCommand {

    @Parameters(arity = "0..1", paramLabel = "ID|CHAPTER", description = "Only this exercise or chapter.")
    private @Nullable String name;

    @Override
    boolean run(Desk desk) {
        Screen screen = desk.screen();
        List<Step> steps = name == null ? desk.course().steps() : desk.steps(name);
        if (desk.lacksPartOf(steps)) {
            throw new CommandFailure("nothing was proved, because of the mistakes above.");
        }

        var proof = new Proof(desk.workspace());
        List<String> all = new ArrayList<>(name == null ? proof.problemsOf(desk.course()) : List.of());
        all.forEach(screen::line);
        TwoAtATime.run(steps, proof::problemsOf, (step, problems) -> {
            String claim = step instanceof Exercise exercise
                    ? "the answer passes; the starter and "
                            + exercise.wrongAnswers().size() + " wrong answers fail"
                    : "the capstone passes; nothing is stale or left over";
            screen.line(
                    problems.isEmpty()
                            ? screen.green("PROVED  ") + Screen.pad(step.id(), 26) + " " + screen.dim(claim)
                            : screen.red("FAILED  ") + step.id());
            problems.forEach(problem -> screen.line(problem.indent(8)));
            all.addAll(problems);
        });
        if (!all.isEmpty()) {
            throw new CommandFailure("the proof found " + Screen.count(all.size(), "problem") + ".");
        }
        return true;
    }
}
