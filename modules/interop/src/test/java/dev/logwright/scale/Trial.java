package dev.logwright.scale;

import dev.logwright.lab.cluster.LabStatus;
import dev.logwright.lab.cluster.LocalCluster;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** One run of a workload on a fresh cluster, and what each of its steps cost the brokers together. */
final class Trial {
    interface Workload {
        void run(Trial trial, int size) throws Exception;
    }

    interface Step {
        void run() throws Exception;
    }

    private final LocalCluster cluster;
    private final Map<String, Long> figures = new LinkedHashMap<>();

    private Trial(LocalCluster cluster) {
        this.cluster = cluster;
    }

    /** Runs the workload at a tenth of its size and then in full, and prints the figures side by side. */
    static void compare(Path directory, int brokers, int size, String unit, Workload workload) throws Exception {
        Map<String, Long> tenth = run(directory.resolve("tenth"), brokers, size / 10, workload);
        Map<String, Long> full = run(directory.resolve("full"), brokers, size, workload);
        double load = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
        System.out.printf(Locale.ROOT, "%n%-52s %10d %10d  ratio (load average %.1f)%n", unit, size / 10, size, load);
        tenth.forEach((name, small) -> System.out.printf(
                Locale.ROOT, "%-52s %10d %10d %6.1f%n", name, small, full.get(name), (double) full.get(name) / small));
    }

    private static Map<String, Long> run(Path directory, int brokers, int size, Workload workload) throws Exception {
        try (var cluster = LocalCluster.start(directory, brokers, Map.of())) {
            var trial = new Trial(cluster);
            workload.run(trial, size);
            return trial.figures;
        }
    }

    LocalCluster cluster() {
        return cluster;
    }

    /** A broker that the step kills is left out, and one that it starts is counted from its launch. */
    void measure(String name, Step step) throws Exception {
        Map<Long, Usage> before = new TreeMap<>();
        for (long pid : pids()) {
            before.put(pid, Usage.of(pid));
        }
        long start = System.nanoTime();
        step.run();
        figures.put(name + ": wall ms", (System.nanoTime() - start) / 1_000_000);
        Usage used = Usage.NONE;
        for (long pid : pids()) {
            used = used.plus(Usage.of(pid).minus(before.getOrDefault(pid, Usage.NONE)));
        }
        figures.put(name + ": CPU ms", used.cpuMillis());
        figures.put(name + ": calls", used.calls());
        figures.put(name + ": KiB written", used.bytesWritten() >> 10);
    }

    /** Notes what the first broker holds at this moment. */
    void weigh() throws Exception {
        long pid = pids().get(0);
        figures.put("one broker: KiB of live heap", Usage.totalBytes(Usage.liveObjects(pid)) >> 10);
        figures.put(
                "one broker: file descriptors", (long) Usage.descriptors(pid).size());
    }

    private List<Long> pids() {
        return cluster.brokers().stream()
                .map(LabStatus.Broker::pid)
                .filter(Objects::nonNull)
                .toList();
    }
}
