package dev.logwright.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The public clients at work, on real sockets. */
@Timeout(120)
class ClientsTest {
    private static final String TOPIC = "orders";
    private static final List<TopicPartition> PARTITIONS = IntStream.range(0, 3)
            .mapToObj(index -> new TopicPartition(TOPIC, index))
            .toList();
    private static final TopicPartition FIRST = PARTITIONS.get(0);

    private LocalBroker broker;

    @BeforeEach
    void startBroker(@TempDir Path directory) {
        broker = new LocalBroker(directory);
        try (Admin admin = broker.admin()) {
            admin.createTopic(new NewTopic(TOPIC, PARTITIONS.size(), 1));
        }
    }

    @AfterEach
    void stopBroker() {
        broker.close();
    }

    @Test
    void theAdminClientDescribesWhatItMade() {
        try (Admin admin = broker.admin()) {
            admin.createTopic(new NewTopic("audit", -1, -1));
            Node node = admin.describeCluster().controller().orElseThrow();

            assertThat(admin.describeCluster().nodes()).containsExactly(node);
            assertThat(new Address(node.host(), node.port())).isEqualTo(broker.address());
            assertThat(admin.listTopics()).containsExactly("audit", TOPIC);
            assertThat(admin.describeTopic(TOPIC).partitions())
                    .allSatisfy(partition -> {
                        assertThat(partition.leader()).hasValue(node.id());
                        assertThat(partition.replicas()).containsExactly(node.id());
                        assertThat(partition.inSyncReplicas()).containsExactly(node.id());
                    })
                    .map(PartitionInfo::partition)
                    .containsExactly(0, 1, 2);
        }
    }

    @ParameterizedTest
    @CsvSource({"none, all", "gzip, 0", "snappy, 1", "lz4, all", "zstd, all"})
    void recordsComeBackAsTheyWereSent(String compression, String acks) {
        try (var producer = broker.producer("compression.type", compression, "acks", acks)) {
            var unused = List.of(
                    producer.send(new ProducerRecord<>(TOPIC, 0, "clé", "значение 🙂")),
                    producer.send(new ProducerRecord<>(TOPIC, 0, null, "")),
                    producer.send(new ProducerRecord<>(TOPIC, 0, "", null)));
        }

        assertThat(readAll(3))
                .extracting(ConsumerRecord::offset, ConsumerRecord::key, ConsumerRecord::value)
                .containsExactly(tuple(0L, "clé", "значение 🙂"), tuple(1L, null, ""), tuple(2L, "", null));
    }

    @Test
    void threadsThatShareASmallBufferEachKeepTheirOrder() throws Exception {
        List<String> senders = List.of("a", "b", "c", "d");
        List<String> values =
                IntStream.range(0, 1000).mapToObj(Integer::toString).toList();
        ExecutorService threads = Executors.newFixedThreadPool(senders.size());
        // With so long a linger, only a full buffer and the final close send anything.
        try (var producer = broker.producer("buffer.memory", 20_000, "linger.ms", 100_000)) {
            List<Callable<Object>> tasks = senders.stream()
                    .map(key -> Executors.callable(() -> values.forEach(value -> {
                        var unused = producer.send(new ProducerRecord<>(TOPIC, key, value));
                    })))
                    .toList();
            for (Future<Object> task : threads.invokeAll(tasks)) {
                task.get();
            }
        } finally {
            threads.shutdown();
        }

        List<ConsumerRecord<String, String>> records = readAll(senders.size() * values.size());
        for (String key : senders) {
            assertThat(records.stream()
                            .filter(record -> key.equals(record.key()))
                            .map(ConsumerRecord::value)
                            .toList())
                    .isEqualTo(values);
        }
    }

    @Test
    void theCallerMayReuseItsArrayAsSoonAsSendReturns() {
        byte[] value = new byte[1];
        try (var producer = new Producer<>(broker.settings(), Serializer.bytes(), Serializer.bytes())) {
            for (value[0] = 'a'; value[0] <= 'c'; value[0]++) {
                var unused = producer.send(new ProducerRecord<>(TOPIC, 0, null, value));
            }
        }

        assertThat(readAll(3)).map(ConsumerRecord::value).containsExactly("a", "b", "c");
    }

    @Test
    void theSameClientsCarryOnAfterARestart() {
        try (var producer = broker.producer();
                var consumer = broker.consumer("auto.offset.reset", "earliest")) {
            consumer.assign(List.of(FIRST));
            var before = producer.send(new ProducerRecord<>(TOPIC, 0, null, "before"));
            producer.flush();
            assertThat(before.getNow(null)).hasToString("orders-0@0");
            assertThat(read(consumer, 1)).map(ConsumerRecord::value).containsExactly("before");

            broker.restart();

            assertThat(producer.send(new ProducerRecord<>(TOPIC, 0, null, "after"))
                            .join())
                    .hasToString("orders-0@1");
            assertThat(read(consumer, 1)).map(ConsumerRecord::value).containsExactly("after");
            assertThat(consumer.position(FIRST)).isEqualTo(2);
            assertThat(consumer.beginningOffsets(List.of(FIRST))).containsExactly(entry(FIRST, 0L));
            assertThat(consumer.endOffsets(PARTITIONS).values()).containsExactly(2L, 0L, 0L);
            consumer.seek(FIRST, 1);
            assertThat(read(consumer, 1)).map(ConsumerRecord::value).containsExactly("after");
        }
    }

    private List<ConsumerRecord<String, String>> readAll(int count) {
        try (var consumer = broker.consumer()) {
            consumer.assign(PARTITIONS);
            consumer.seekToBeginning(PARTITIONS);
            return read(consumer, count);
        }
    }

    private static List<ConsumerRecord<String, String>> read(Consumer<String, String> consumer, int count) {
        var records = new ArrayList<ConsumerRecord<String, String>>();
        while (records.size() < count) {
            ConsumerRecords<String, String> more = consumer.poll(Duration.ofSeconds(30));
            assertThat(more).as("records after the first %d", records.size()).isNotEmpty();
            more.forEach(records::add);
        }
        return records;
    }
}
