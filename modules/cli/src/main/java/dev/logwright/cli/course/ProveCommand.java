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
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code logwright course prove}. */
@Command(
        name = "prove",
        description = "Show that the tests accept the reference and reject the starters and the wrong answers.")
final class ProveCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "ID|CHAPTER", description = "Only this exercise or chapter.")
    private @Nullable String name;

    @Override
    public void run() {
        Desk desk = Desk.open(spec);
        Screen screen = desk.screen();
        List<Step> steps = name == null ? desk.course().steps() : desk.steps(name);
        if (isUnreadable(desk, name == null ? "" : steps.get(0).chapter())) {
            throw new CommandFailure("nothing was proved, because of the mistakes above.");
        }
        if (steps.isEmpty()) {
            throw new CommandFailure("there is nothing to prove: no folder of exercises/ has a chapter.properties.");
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
    }

    /** Tells whether some of a chapter could not be read; of any chapter, if the id is empty. */
    static boolean isUnreadable(Desk desk, String chapter) {
        String folder =
                desk.course().root().resolve("exercises").resolve(chapter).toString();
        return desk.course().problems().stream().anyMatch(problem -> problem.startsWith(folder));
    }
}
