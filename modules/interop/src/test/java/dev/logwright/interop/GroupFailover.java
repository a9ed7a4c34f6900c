package dev.logwright.interop;

import static dev.logwright.interop.GroupReader.pollUntil;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Two members read and commit, their coordinator is killed, and they and a successor read on. It uses nothing of
 * Logwright's, so that it can be loaded with another release of Kafka's client.
 */
final class GroupFailover implements Runnable {
    private final String release;
    private final String bootstrap;
    private final Runnable killCoordinator;

    /** The group and its topic, which has four partitions, are named after the release. */
    GroupFailover(String release, String bootstrap, Runnable killCoordinator) {
        this.release = release;
        this.bootstrap = bootstrap;
        this.killCoordinator = killCoordinator;
    }

    @Override
    public void run() {
        assertThat(KafkaProducer.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .getPath())
                .endsWith(release + ".jar");
        try (var first = reader();
                var second = reader()) {
            pollUntil(
                    "each has two partitions",
                    () -> first.partitions() == 2 && second.partitions() == 2,
                    first,
                    second);
            int generation = first.generation();
            readAndCommit(produce("before"), first, second);

            killCoordinator.run();

            // The new coordinator is asked before anything more is committed.
            assertThat(first.consumer.committed(first.consumer.assignment()).values())
                    .map(committed -> committed.offset())
                    .containsExactly(5L, 5L);
            readAndCommit(produce("after"), first, second);
            assertThat(first.generation())
                    .as("the group moved without a rebalance")
                    .isEqualTo(generation);
        }
        try (var successor = reader()) {
            readAndCommit(produce("last"), successor);
        }
    }

    private GroupReader reader() {
        return new GroupReader(bootstrap, release, Map.of());
    }

    private static void readAndCommit(List<String> expected, GroupReader... readers) {
        Supplier<Stream<String>> read = () -> Stream.of(readers).flatMap(reader -> reader.values.stream());
        pollUntil("all are read", () -> read.get().toList().containsAll(expected), readers);
        assertThat(read.get()).containsExactlyInAnyOrderElementsOf(expected);
        for (GroupReader reader : readers) {
            reader.consumer.commitSync();
            reader.values.clear();
        }
    }

    private List<String> produce(String prefix) {
        List<String> values =
                IntStream.range(0, 20).mapToObj(i -> prefix + "-" + i).toList();
        Map<String, Object> config = Map.of("bootstrap.servers", bootstrap, "acks", "all");
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            var sends = IntStream.range(0, values.size())
                    .mapToObj(i -> producer.send(new ProducerRecord<>(release, i % 4, null, values.get(i))))
                    .toList();
            assertThat(sends).allSatisfy(send -> assertThat(send).succeedsWithin(Duration.ofMinutes(1)));
        }
        return values;
    }
}
