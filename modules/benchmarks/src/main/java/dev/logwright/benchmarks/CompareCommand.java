package dev.logwright.benchmarks;

import dev.logwright.benchmarks.KafkaCluster.Heaps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Gives each system the machine to itself, and the same workload. */
@Command(name = "compare", description = "Run Logwright and Apache Kafka in turn under Kafka's load tools.")
final class CompareCommand implements Callable<Integer> {
    private static final Path LAB_COMPILER_FLAGS =
            Path.of("modules/lab/src/main/resources/dev/logwright/lab/process/compiler.flags");

    @Mixin
    private final Setup setup = new Setup();

    @Option(
            names = "--systems",
            split = ",",
            paramLabel = "NAME",
            description = "Which to run, in order. Default: ${COMPLETION-CANDIDATES}.")
    private Set<Contender> systems = new LinkedHashSet<>(List.of(Contender.values()));

    @Option(names = "--lab-heap", description = "Give Kafka the heap flags of Logwright's lab, in place of its own.")
    private boolean labHeap;

    @Option(names = "--lab-compiler", description = "Give Kafka's brokers the JIT compiler flags of Logwright's lab.")
    private boolean labCompiler;

    @Option(
            names = "--profile",
            paramLabel = "DIR",
            description = "Save a Flight Recorder profile of broker 1 in each stage. This slows it.")
    private @Nullable Path profiles;

    @Override
    public Integer call() throws IOException, InterruptedException {
        setup.check();
        Map<Contender, Map<Figure, Double>> results = new LinkedHashMap<>();
        for (Contender system : systems) {
            results.put(system, measure(system));
        }
        boolean targetsApply = setup.brokers() == 3 && !labHeap && !labCompiler && profiles == null;
        System.out.println(setup + "\n\n" + Report.ofSystems(results, targetsApply));
        return 0;
    }

    private Map<Figure, Double> measure(Contender system) throws IOException, InterruptedException {
        System.err.println(system);
        Heaps heaps = labHeap ? Heaps.OF_THE_LAB : Heaps.SHIPPED;
        List<String> compilerFlags = labCompiler ? List.of("@" + LAB_COMPILER_FLAGS.toAbsolutePath()) : List.of();
        try (var bench = new Workbench();
                Cluster cluster = system == Contender.LOGWRIGHT
                        ? new LabCluster(bench, setup)
                        : new KafkaCluster(bench, setup, system, heaps, compilerFlags)) {
            var tools = new LoadTools(bench, setup);
            Duration launch = cluster.launch();
            var probes = new Probes(bench, cluster, profiles == null ? null : profiles.resolve(system.toString()));
            return new Workload(setup, tools, probes, line -> System.err.println("  " + line)).run(launch);
        }
    }
}
