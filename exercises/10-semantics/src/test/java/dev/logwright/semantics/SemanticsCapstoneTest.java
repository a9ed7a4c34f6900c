package dev.logwright.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.clients.Consumer;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.world.Content;
import dev.logwright.testkit.Seed;
import dev.logwright.testkit.TimeLimit;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole course: three brokers made of your classes run Kafka Streams, exactly once, while one of them is killed. */
class SemanticsCapstoneTest {
    private static final String LINE = "every word is counted once and only once";
    private static final Duration PATIENCE = TimeLimit.value().multipliedBy(5).dividedBy(2);

    private static EmbeddedCluster cluster;
    private static WordCountJob job;

    private final List<Future<?>> sends = new ArrayList<>();

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        cluster = EmbeddedCluster.start(
                3,
                Map.of(
                        "default.replication.factor", "3",
                        "min.insync.replicas", "2",
                        "transaction.state.log.num.partitions", "1"));
        cluster.createTopic("lines", 3);
        cluster.createTopic("counts", 3);
        job = new WordCountJob(cluster.bootstrapServers(), folder);
        try (var producer = producer()) {
            producer.send(new ProducerRecord<>("lines", null, "ready")).join();
        }
        soon("Kafka Streams commits its first count").until(() -> !job.counts().isEmpty());
    }

    @AfterAll
    static void stop() {
        if (job != null) {
            job.close();
        }
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void everyBatchIsSentToTwoLeadersAndStoredOnce() {
        var simulated = SimulatedCluster.start(Seed.value(), 3, Map.of());
        TopicPartition payments = simulated.createPartition("payments", 1, 2, 3);
        for (int sequence = 0; sequence < 3; sequence++) {
            var payment = List.of(new Content(null, "payment " + sequence));
            simulated.await(simulated.caller().produce(simulated.leader(payments), payments, payment, 7, sequence));
            simulated.leader(payments).kill();
            simulated.heal();
            var retry = simulated.await(
                    simulated.caller().produce(simulated.leader(payments), payments, payment, 7, sequence));
            assertThat(retry.orElseThrow().baseOffset()).isEqualTo(sequence);
        }
        assertThat(simulated.read(payments)).hasSize(3);
        simulated.verify();
    }

    @Test
    void kafkaStreamsCountsEveryWordOnceWhileItsTransactionCoordinatorIsKilled() throws IOException {
        int coordinator = cluster.leader("__transaction_state", 0);
        try (var producer = producer()) {
            writeUntilTheJobCatchesUp(producer, "the job counts while all is well");
            cluster.kill(coordinator);
            writeUntilTheJobCatchesUp(producer, "the job counts again after the kill");
        }
        assertThat(sends).allSatisfy(send -> assertThat(send).succeedsWithin(Duration.ZERO));

        // A producer that is not idempotent may repeat a line, so the truth is what the topic holds.
        Map<String, Integer> truth = wordsInTheTopic();
        assertThat(truth.get("every")).as("no acknowledged line is lost").isGreaterThanOrEqualTo(sends.size());
        soon("the job counts every line").until(() -> {
            Map<String, List<Integer>> counts = job.counts();
            return truth.keySet().stream()
                    .allMatch(word -> counts.getOrDefault(word, List.of()).size() >= truth.get(word));
        });
        job.counts()
                .forEach((word, counts) -> assertThat(counts)
                        .as("the committed counts of '%s' go 1, 2, 3 up to the true number", word)
                        .isEqualTo(IntStream.rangeClosed(1, truth.get(word))
                                .boxed()
                                .toList()));
    }

    /** Keeps writing until the job has counted more lines than there were, so that it is left with work in hand. */
    private void writeUntilTheJobCatchesUp(Producer<String, String> producer, String goal) {
        int before = sends.size();
        soon(goal).until(() -> {
            sends.add(producer.send(new ProducerRecord<>("lines", "line " + sends.size(), LINE)));
            return job.counts().getOrDefault("every", List.of()).size() > before;
        });
    }

    private static Map<String, Integer> wordsInTheTopic() {
        var partitions = IntStream.range(0, 3)
                .mapToObj(index -> new TopicPartition("lines", index))
                .toList();
        var settings = Map.of("bootstrap.servers", cluster.bootstrapServers(), "auto.offset.reset", "earliest");
        Map<String, Integer> words = new TreeMap<>();
        try (var consumer = new Consumer<>(settings, Deserializer.string(), Deserializer.string())) {
            consumer.assign(partitions);
            var ends = consumer.endOffsets(partitions);
            soon("every line is read back").until(() -> {
                for (var line : consumer.poll(Duration.ofMillis(100))) {
                    List.of(line.value().split(" ")).forEach(word -> words.merge(word, 1, Integer::sum));
                }
                return partitions.stream().allMatch(partition -> consumer.position(partition) >= ends.get(partition));
            });
        }
        return words;
    }

    private static Producer<String, String> producer() {
        return new Producer<>(
                Map.of("bootstrap.servers", cluster.bootstrapServers()), Serializer.string(), Serializer.string());
    }

    private static ConditionFactory soon(String goal) {
        return await(goal)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(PATIENCE);
    }
}
