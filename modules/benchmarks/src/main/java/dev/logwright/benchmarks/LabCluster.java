package dev.logwright.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.logwright.benchmarks.Workbench.Program;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;

/** Logwright as {@code lab up} runs it: the brokers, ZooKeeper and the supervisor. */
final class LabCluster implements Cluster {
    /** The lab drops a slow replica from the in-sync set sooner than Kafka, which would make acks=all promise less. */
    private static final List<String> KAFKAS_PATIENCE =
            List.of("--set", "replica.lag.time.max.ms=30000", "--set", "zookeeper.session.timeout.ms=18000");

    private static final File CLASS_ARCHIVE = new File(".logwright/class-archive");
    private static final int ARCHIVE_PATIENCE_SECONDS = 60;

    private final Workbench bench;
    private final Setup setup;
    private final List<Object> directory;
    private final List<ProcessHandle> processes = new ArrayList<>();
    private long firstBroker;

    LabCluster(Workbench bench, Setup setup) {
        this.bench = bench;
        this.setup = setup;
        directory = List.of("--dir", bench.file("lab"));
    }

    /**
     * A build's first launch archives its classes, and is slower than all the others. So this prints the time of a first
     * launch, and returns that of a second, on empty folders again.
     */
    @Override
    public Duration launch() throws IOException, InterruptedException {
        // The launcher builds the checkout if it has changed, and that is no part of a launch.
        bench.logwright("--help").finish();
        FileUtils.deleteDirectory(CLASS_ARCHIVE);
        System.err.println(
                "  First launch, with no archive of classes, s: " + Figure.LAUNCH.format(up().toMillis() / 1e3));
        awaitArchive();
        bench.logwright("lab reset", directory).finish();

        Duration launch = up();
        JsonNode status = new ObjectMapper()
                .readTree(bench.logwright("lab status", "--json", directory).finish());
        status.required("pids").forEach(pid -> processes.add(process(pid.asLong())));
        firstBroker = status.requiredAt("/brokers/0/pid").asLong();
        return launch;
    }

    private Duration up() throws IOException, InterruptedException {
        var readiness = new Readiness(setup);
        List<Object> shape = List.of("--brokers", setup.brokers(), "--port", setup.port());
        Program up = bench.logwright("lab up", "--detach", directory, shape, KAFKAS_PATIENCE);
        try {
            Duration launch = readiness.await(List.of(up));
            up.finish();
            return launch;
        } finally {
            up.kill();
        }
    }

    private static void awaitArchive() throws InterruptedException {
        for (int waited = 0; !hasArchive(); waited++) {
            if (waited == ARCHIVE_PATIENCE_SECONDS) {
                throw new BenchmarkFailure("the lab has made no archive of its classes. See " + CLASS_ARCHIVE);
            }
            TimeUnit.SECONDS.sleep(1);
        }
    }

    private static boolean hasArchive() {
        String[] archives = CLASS_ARCHIVE.list((folder, name) -> name.endsWith(".jsa"));
        return archives != null && archives.length > 0;
    }

    @Override
    public List<ProcessHandle> processes() {
        return processes;
    }

    @Override
    public ProcessHandle firstBroker() {
        return process(firstBroker);
    }

    private static ProcessHandle process(long pid) {
        return ProcessHandle.of(pid).orElseThrow(() -> new BenchmarkFailure("the lab's process " + pid + " has ended"));
    }

    /** A clean shutdown would first sync gigabytes that are about to be deleted. */
    @Override
    public void close() throws IOException {
        processes.forEach(ProcessHandle::destroyForcibly);
        // This finds the processes of a launch that was cut short.
        bench.logwright("lab reset", directory).process().onExit().join();
    }
}
