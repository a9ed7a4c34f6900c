package dev.logwright.interop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.lab.cluster.Action;
import dev.logwright.lab.cluster.LocalCluster;
import dev.logwright.testkit.Seed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicPartitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills or pauses a leader, the controller or ZooKeeper, each a real process, while the stock producer writes at {@code
 * acks=all}. Every record that was acknowledged must stay at its offset. The six faults take turns; for a soak, set
 * {@code -Dlogwright.rounds=20}.
 */
@Tag("native-clients")
class FailoverSoakTest {
    private static final int ROUNDS = Integer.getInteger("logwright.rounds", 6);
    private static final int BROKERS = 3;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** A paused leader closes no connection, so only this timeout, 30 s by default, tells a client to look elsewhere. */
    private static final Map<String, Object> PRODUCER = Map.of("request.timeout.ms", 5000);

    private enum Victim {
        LEADER,
        CONTROLLER,
        ZOOKEEPER
    }

    private final Random random = new Random(Seed.value());
    private final List<Duration> pausesAfterKills = new ArrayList<>();
    private final Ledger ledger = new Ledger();
    private LocalCluster cluster;

    @Test
    void noAcknowledgedRecordIsLostOrMoved(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) throws Exception {
        try (var started = LocalCluster.start(directory, BROKERS, Map.of("log.segment.bytes", "1000000"))) {
            cluster = started;
            String bootstrap = cluster.status().bootstrap();
            try (Admin admin = admin()) {
                admin.createTopics(List.of(new NewTopic(Ledger.TOPIC, Ledger.PARTITIONS, (short) BROKERS)))
                        .all()
                        .get();
            }
            ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
            try (var producer = Ledger.producer(bootstrap, PRODUCER)) {
                var unused = writer.scheduleAtFixedRate(() -> ledger.send(producer, () -> {}), 0, 1, MILLISECONDS);
                try {
                    runRounds();
                } finally {
                    writer.shutdown();
                    writer.awaitTermination(PATIENCE.toMillis(), MILLISECONDS);
                }
            }
            report(ledger.verify(bootstrap, "at the end"));
        }
    }

    private void runRounds() throws Exception {
        awaitFullHealth();
        for (int round = 1; round <= ROUNDS; round++) {
            strike(round, Victim.values()[(round - 1) % 3], round % 2 == 1 ? Action.KILL : Action.PAUSE);
            awaitFullHealth();
            ledger.verify(cluster.status().bootstrap(), "after round " + round);
        }
    }

    private void strike(int round, Victim victim, Action fault) throws Exception {
        List<TopicPartitionInfo> before = partitions();
        String id = switch (victim) {
            case LEADER -> before.get(random.nextInt(before.size())).leader().idString();
            case CONTROLLER ->
                String.valueOf(until("a controller", () -> cluster.status().controller()));
            case ZOOKEEPER -> LocalCluster.ZOOKEEPER;
        };
        List<Integer> led = before.stream()
                .filter(partition -> partition.leader().idString().equals(id))
                .map(TopicPartitionInfo::partition)
                .toList();

        var outage = new Outage(cluster, fault, id);
        Duration pause = Duration.ofNanos(awaitWrites(ledger.sent()) - outage.began());
        outage.endOnceNoticed();

        if (fault == Action.KILL && !led.isEmpty()) {
            pausesAfterKills.add(pause);
        }
        System.out.printf(
                Locale.ROOT,
                "round %2d: %-5s %-10s (%s, leading %s): all partitions took writes after %.2f s%n",
                round,
                fault,
                victim,
                id,
                led,
                seconds(pause));
    }

    /** Returns when the last partition acknowledged a record numbered {@code first} or later. */
    private long awaitWrites(int first) {
        return IntStream.range(0, Ledger.PARTITIONS)
                .mapToLong(partition -> until(
                        "writes to partition " + partition,
                        () -> ledger.acknowledged()
                                .filter(record -> record.partition() == partition && record.number() >= first)
                                .map(Ledger.Acknowledged::time)
                                .findFirst()
                                .orElse(null)))
                .max()
                .orElseThrow();
    }

    private void awaitFullHealth() {
        await("every replica in sync")
                .atMost(PATIENCE)
                .ignoreExceptions()
                .until(() -> partitions().stream()
                        .allMatch(each -> each.leader() != null && each.isr().size() == BROKERS));
        awaitWrites(ledger.sent() + 1000 + random.nextInt(2000));
    }

    private List<TopicPartitionInfo> partitions() throws Exception {
        try (Admin admin = admin()) {
            return admin.describeTopics(List.of(Ledger.TOPIC))
                    .allTopicNames()
                    .get()
                    .get(Ledger.TOPIC)
                    .partitions();
        }
    }

    private Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", cluster.status().bootstrap()));
    }

    private void report(long stored) {
        System.out.printf(
                Locale.ROOT,
                "%d rounds: %d records sent, %d acknowledged, %d stored, none lost or moved%n",
                ROUNDS,
                ledger.sent(),
                ledger.acknowledged().count(),
                stored);
        System.out.println("seconds without writes after each kill -9 of a leader: "
                + pausesAfterKills.stream()
                        .sorted()
                        .map(pause -> String.format(Locale.ROOT, "%.2f", seconds(pause)))
                        .toList());
        assertThat(stored)
                .as("the producer is idempotent, so no retry is stored twice")
                .isLessThanOrEqualTo(ledger.sent());
        assertThat(pausesAfterKills).as("some round must kill a leader").isNotEmpty();
    }

    private static <T> T until(String what, Callable<T> found) {
        return await(what).atMost(PATIENCE).until(found, Objects::nonNull);
    }

    private static double seconds(Duration duration) {
        return duration.toMillis() / 1000.0;
    }
}
