package dev.logwright.cli.sim;

import dev.logwright.cli.CommandFailure;
import dev.logwright.course.check.Workspace;
import dev.logwright.lab.process.Classes;
import dev.logwright.simulator.story.Stories;
import dev.logwright.simulator.story.Story;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code logwright course hunt}. */
@Command(name = "hunt", description = "Plant each story's bug in turn, and count those that random seeds find unaided.")
public final class HuntCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Parameters(paramLabel = "STORY", description = "Only the bugs of these stories.")
    private List<String> names = List.of();

    @Option(names = "--seed", paramLabel = "N", description = "The first seed (default: 1).")
    private long firstSeed = 1;

    @Option(names = "--seeds", paramLabel = "COUNT", description = "Give up on a bug after so many (default: 300).")
    private int seeds = 300;

    private final Set<Long> triedOnReference = new TreeSet<>();

    @Override
    public void run() {
        SimCommand.checkSeeds(spec, firstSeed, seeds);
        List<Story> stories = names.isEmpty()
                ? Stories.ALL
                : names.stream().map(name -> SimCommand.story(spec, name)).toList();
        var bugs = new PlantedBugs(Workspace.current());
        PrintWriter out = spec.commandLine().getOut();
        int found = 0;
        for (Story story : stories) {
            Optional<Failure> failure = bugs.firstFailure(story, job(firstSeed, seeds));
            failure.ifPresent(first -> requireReferencePasses(first.seed()));
            String result = failure.map(first -> "found by seed " + first.seed() + ", which breaks "
                            + first.codes().get(0))
                    .orElse("not found");
            out.printf(Locale.ROOT, "%-26s %s%n", story.name(), result);
            found += failure.isPresent() ? 1 : 0;
        }
        out.printf(
                Locale.ROOT,
                "Seeds %d to %d find %d of %d planted bugs.%n",
                firstSeed,
                firstSeed + seeds - 1,
                found,
                stories.size());
    }

    /** A seed that fails anyway has found nothing. */
    private void requireReferencePasses(long seed) {
        if (triedOnReference.add(seed) && !new SimJvm(Classes.INHERITED, false).run(job(seed, 1), line -> {})) {
            throw new CommandFailure("seed " + seed + " fails without any planted bug. Fix that first: "
                    + Workspace.command("sim --seed " + seed));
        }
    }

    private static Job job(long firstSeed, int seeds) {
        return new Job(Job.NO_STORY, firstSeed, seeds, false, false, "");
    }
}
