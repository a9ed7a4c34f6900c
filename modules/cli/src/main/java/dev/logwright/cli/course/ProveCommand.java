package dev.logwright.cli.course;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.sim.PlantedBugs;
import dev.logwright.course.authoring.Proof;
import dev.logwright.course.catalog.Exercise;
import dev.logwright.course.catalog.Step;
import dev.logwright.course.check.TwoAtATime;
import dev.logwright.simulator.story.Stories;
import dev.logwright.simulator.story.Story;
import dev.logwright.simulator.trace.Invariant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code logwright course prove}. */
@Command(
        name = "prove",
        description = "Show that the tests accept the reference and reject the starters and the wrong answers.")
final class ProveCommand extends DeskCommand {

    private static final String STORIES = "stories";

    @Parameters(
            arity = "0..1",
            paramLabel = "ID|CHAPTER|STORY",
            description = "Only this exercise, chapter or simulator story; or '" + STORIES + "' for all of those.")
    private @Nullable String name;

    private final List<String> problems = new ArrayList<>();

    @Override
    boolean run(Desk desk) {
        List<Story> stories = name == null || name.equals(STORIES)
                ? Stories.ALL
                : Stories.named(name).stream().toList();
        if (name == null || stories.isEmpty()) {
            proveSteps(desk, name == null ? desk.course().steps() : desk.steps(name));
        }
        if (!stories.isEmpty()) {
            proveStories(desk, stories);
        }
        if (!problems.isEmpty()) {
            throw new CommandFailure("the proof found " + Screen.count(problems.size(), "problem") + ".");
        }
        return true;
    }

    private void proveSteps(Desk desk, List<Step> steps) {
        if (desk.lacksPartOf(steps)) {
            throw new CommandFailure("nothing was proved, because of the mistakes above.");
        }
        var proof = new Proof(desk.workspace());
        if (name == null) {
            showLoose(desk.screen(), proof.problemsOf(desk.course()));
        }
        TwoAtATime.run(steps, proof::problemsOf, (step, found) -> {
            String claim = step instanceof Exercise exercise
                    ? "the answer passes; the starter and "
                            + exercise.wrongAnswers().size() + " wrong answers fail"
                    : "the capstone passes; nothing is stale or left over";
            show(desk.screen(), step.id(), claim, found);
        });
    }

    private void proveStories(Desk desk, List<Story> stories) {
        var bugs = new PlantedBugs(desk.workspace());
        showLoose(desk.screen(), bugs.strays());
        TwoAtATime.run(stories, bugs::problemsOf, (story, found) -> {
            String broken = story.atStake().stream().map(Invariant::code).collect(Collectors.joining(" and "));
            show(desk.screen(), story.name(), "the story passes; without its rule it breaks " + broken, found);
        });
    }

    private void showLoose(Screen screen, List<String> found) {
        found.forEach(screen::line);
        problems.addAll(found);
    }

    private void show(Screen screen, String id, String claim, List<String> found) {
        screen.line(
                found.isEmpty()
                        ? screen.green("PROVED  ") + Screen.pad(id, 26) + " " + screen.dim(claim)
                        : screen.red("FAILED  ") + id);
        found.forEach(problem -> screen.line(problem.indent(8)));
        problems.addAll(found);
    }
}
