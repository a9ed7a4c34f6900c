package dev.logwright.soak;

import static org.junit.jupiter.api.Assertions.assertAll;

import dev.logwright.interop.Ledger;
import dev.logwright.lab.cluster.LocalCluster;
import dev.logwright.testkit.Seed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Stock clients work against real processes under random faults. Nothing may be lost, and the broker that lives through
 * it all may not grow. It is run only by name, on Linux, and docs/reference/trust.md has the command.
 */
class Soak {
    private static final Duration LENGTH = Duration.ofMinutes(Integer.getInteger("logwright.minutes", 20));

    /** What a broker keeps for days by default goes within the warm-up, so that it cannot be taken for a leak. */
    private static final Map<String, String> SETTINGS = Map.of(
            "auto.create.topics.enable", "false",
            "log.retention.check.interval.ms", "5000",
            "log.cleaner.backoff.ms", "5000",
            "log.cleaner.delete.retention.ms", "60000",
            // Above the producers' delivery.timeout.ms, since a retry by a forgotten producer is stored again.
            "producer.id.expiration.ms", "130000",
            "transactional.id.expiration.ms", "60000",
            "transaction.state.log.num.partitions", "5",
            "transaction.state.log.segment.bytes", "50000",
            "offsets.retention.check.interval.ms", "10000",
            "offsets.topic.segment.bytes", "50000");

    private final Random seeds = new Random(Seed.value());
    private final long start = System.nanoTime();

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    private Path directory;

    @Test
    void nothingIsLostAndNothingGrows() throws Exception {
        System.out.println("seed " + Seed.value() + "; if the soak fails, its logs and data stay in " + directory);
        try (var cluster = LocalCluster.start(directory, Faults.BROKERS, SETTINGS);
                var clients = new Clients(cluster.bootstrap())) {
            var ledger = new Ledger();
            List<Workload> workloads = List.of(
                    new LedgerWriter(clients, ledger),
                    new ChangingGroup(clients, ledger, random()),
                    new Transactions(clients, random()),
                    new ShrinkingTopics(clients, random()),
                    new Visitors(clients, cluster.brokers()));
            Growth growth;
            try (var traffic = new Traffic(workloads)) {
                growth = strikeAndWeigh(cluster, new Faults(cluster, clients.admin(), random()), traffic);
            }
            print("early", growth.early());
            print("late", growth.late());
            List<Executable> checks = new ArrayList<>(List.of(growth::assertNone));
            workloads.forEach(workload -> checks.add(() -> System.out.println(workload.verify())));
            assertAll(checks);
        }
    }

    private Growth strikeAndWeigh(LocalCluster cluster, Faults faults, Traffic traffic) throws Exception {
        long pid = cluster.brokers().get(Faults.SURVIVOR - 1).pid();
        List<Footprint> readings = new ArrayList<>();
        while (elapsed().compareTo(LENGTH) < 0 || readings.size() < Growth.FEWEST_READINGS) {
            String fault = faults.strike();
            Path liveObjects = directory.resolve("live-objects-" + (readings.size() + 1) + ".txt");
            Footprint reading =
                    traffic.whileStill(() -> Footprint.of(pid, cluster.dataOf(Faults.SURVIVOR), liveObjects));
            readings.add(reading);
            print(
                    String.format(
                            Locale.ROOT,
                            "%3d %4d s  %s",
                            readings.size(),
                            elapsed().toSeconds(),
                            fault),
                    reading);
        }
        return new Growth(readings);
    }

    /** Each thread draws from its own, so that its choices do not depend on the others' pace. */
    private Random random() {
        return new Random(seeds.nextLong());
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private static void print(String label, Footprint reading) {
        System.out.printf(
                Locale.ROOT,
                "%-44s %6d KiB of heap %3d threads %3d log files %3d other descriptors%n",
                label,
                reading.heapKib(),
                reading.threads(),
                reading.logFiles(),
                reading.descriptors());
    }
}
