package dev.logwright.cli.tools.reassign;

import dev.logwright.cli.tools.ClusterOptions;
import dev.logwright.cli.tools.Lacks;
import dev.logwright.cli.tools.Numbers;
import dev.logwright.cli.tools.Tool;
import dev.logwright.clients.Admin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads the flags and the files, and hands over to {@link Moves}. */
@Command(
        name = "reassign",
        customSynopsis = "logwright reassign --bootstrap-server HOST:PORT ACTION [OPTIONS]",
        description = "Move partitions between brokers.")
@Lacks(
        flags = {"--zookeeper", "--bootstrap-controller"},
        because = "give a broker's address with --bootstrap-server")
@Lacks(flags = "--throttle", because = "replication is never throttled, so leave it out")
@Lacks(
        flags = {"--replica-alter-log-dirs-throttle", "--timeout"},
        because = "a broker has only one data directory")
@Lacks(flags = "--disallow-replication-factor-change", because = "the file alone says how many replicas there are")
public final class ReassignCommand extends Tool {
    @Mixin
    private final ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--generate", description = "Propose a plan that spreads some topics over some brokers.")
    private boolean generate;

    @Option(names = "--execute", description = "Start the moves in a plan.")
    private boolean execute;

    @Option(names = "--verify", description = "Show how far a plan has got.")
    private boolean verify;

    @Option(names = "--cancel", description = "Take back those of a plan's moves that are not finished.")
    private boolean cancel;

    @Option(names = "--list", description = "List the moves that are under way.")
    private boolean list;

    @Option(
            names = "--topics-to-move-json-file",
            paramLabel = "FILE",
            description = "For --generate: " + PlanFile.TOPICS_EXAMPLE)
    private @Nullable Path topicsFile;

    @Option(names = "--broker-list", paramLabel = "1,2,3", description = "For --generate: the brokers to use.")
    private @Nullable String brokerList;

    @Option(names = "--reassignment-json-file", paramLabel = "FILE", description = "The plan: " + PlanFile.PLAN_EXAMPLE)
    private @Nullable Path planFile;

    @Option(names = "--additional", description = "With --execute: start even if other moves are under way.")
    private boolean additional;

    @Option(names = "--disable-rack-aware", description = "With --generate: do not keep replicas in different racks.")
    private boolean ignoreRacks;

    /** It asks for what this tool does anyway. */
    @Option(names = "--preserve-throttles", hidden = true)
    @SuppressWarnings("UnusedVariable")
    private boolean preserveThrottles;

    @Override
    protected void run() throws IOException {
        String action = oneOf("--generate", "--execute", "--verify", "--cancel", "--list");
        onlyWith("--generate", "--topics-to-move-json-file", "--broker-list", "--disable-rack-aware");
        onlyWith("--execute or --verify or --cancel", "--reassignment-json-file");
        onlyWith("--execute", "--additional");
        if (generate) {
            List<Integer> brokers =
                    Numbers.parse(this, "--broker-list", needed(brokerList, "--broker-list", action), ',');
            List<String> topics = PlanFile.readTopics(needed(topicsFile, "--topics-to-move-json-file", action));
            withMoves(moves -> moves.generate(topics, brokers, !ignoreRacks));
        } else if (list) {
            withMoves(Moves::list);
        } else {
            var plan = PlanFile.readPlan(needed(planFile, "--reassignment-json-file", action));
            if (execute) {
                withMoves(moves -> moves.execute(plan, additional));
            } else if (verify) {
                withMoves(moves -> moves.verify(plan));
            } else if (cancel) {
                withMoves(moves -> moves.cancel(plan.keySet()));
            }
        }
    }

    private void withMoves(Consumer<Moves> action) throws IOException {
        try (Admin admin = cluster.clients(this).admin()) {
            action.accept(new Moves(admin, out()));
        }
    }
}
