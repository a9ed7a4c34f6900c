package dev.logwright.storage;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.clients.Admin;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.ConsumerRecord;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.NewTopic;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.real.RealDisk;
import dev.logwright.runtime.real.RealRuntime;
import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The chapter's classes together, inside a broker with real files, serving a real client over a socket. */
class StorageCapstoneTest {
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    @TempDir
    Path data;

    private RunningServer broker;

    @BeforeEach
    void startBroker() {
        broker = RunningServer.start(new ServerSettings(Map.of(
                "broker.id",
                "0",
                "listeners",
                "PLAINTEXT://127.0.0.1:0",
                "log.dirs",
                data.toString(),
                "log.segment.bytes",
                "1000",
                "log.index.interval.bytes",
                "200",
                "log.retention.check.interval.ms",
                "20",
                "log.cleaner.backoff.ms",
                "20")));
    }

    @AfterEach
    void stopBroker() {
        broker.close();
    }

    @Test
    void recordsOutliveTheBrokerAndATornWrite() throws IOException {
        createTopic(Map.of());
        send(0, 60);
        stopBroker();
        List<Path> segments = files(".log");
        assertThat(segments).as("60 batches do not fit in one segment").hasSizeGreaterThan(3);
        Files.write(segments.get(segments.size() - 1), Arrays.copyOf(Files.readAllBytes(segments.get(0)), 70), APPEND);
        Files.delete(files(".index").get(1));

        startBroker();
        send(60, 70);

        assertThat(readFrom(0)).as("every record, once, at its offset").isEqualTo(orders(0, 70));
        assertThat(readFrom(23)).as("a consumer can begin anywhere").isEqualTo(orders(23, 70));
    }

    @Test
    void aTimeFindsTheFirstRecordWrittenSinceThen() {
        createTopic(Map.of());
        send(0, 60);
        List<ConsumerRecord<String, String>> records = consume(0);
        stopBroker();

        try (var runtime = new RealRuntime("inspector")) {
            DataDirectory directory = DataDirectory.open(runtime.environment(), data, 0);
            Log log = runtime.submit(() -> directory.openLog(ORDERS, topicId(), LogConfig.DEFAULT, reason -> {}))
                    .join();
            for (ConsumerRecord<String, String> record : records) {
                long time = record.timestamp();
                assertThat(runtime.submit(() -> completedFuture(log.offsetForTime(time)))
                                .join()
                                .map(TimestampedOffset::offset))
                        .as("the first offset at or after the time of offset %d", record.offset())
                        .isEqualTo(records.stream()
                                .filter(other -> other.timestamp() >= time)
                                .map(ConsumerRecord::offset)
                                .findFirst());
            }
            runtime.submit(directory::close).join();
        }
    }

    @Test
    void retentionDeletesWholeOldSegmentsAndOffsetsStay() {
        createTopic(Map.of("retention.bytes", "1500"));
        send(0, 60);
        await("retention has left fewer than four segments")
                .atMost(PATIENCE)
                .until(() -> files(".log").size() < 4);

        List<String> left = readFrom(0);
        assertThat(left).as("at least 1,500 bytes remain").hasSizeBetween(18, 40);
        assertThat(left).as("they are the newest records").isEqualTo(orders(60 - left.size(), 60));
    }

    @Test
    void compactionKeepsEachKeysLastValueAndForgetsADeletedKey() {
        createTopic(Map.of("cleanup.policy", "compact", "delete.retention.ms", "0", "min.cleanable.dirty.ratio", "0"));
        send(0, 60);
        try (Producer<String, String> producer = producer()) {
            producer.send(new ProducerRecord<>("orders", "customer-1", null)).join();
            producer.send(new ProducerRecord<>("orders", "large", "x".repeat(1000)))
                    .join();
        }

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(consume(0))
                        .as("the offsets that compaction leaves")
                        .extracting(ConsumerRecord::offset)
                        .containsExactly(57L, 59L, 61L));
    }

    private void createTopic(Map<String, String> settings) {
        try (var admin = new Admin(clientSettings())) {
            admin.createTopic(new NewTopic("orders", 1, 1).withConfigs(settings));
        }
    }

    /** Waits for each record, so that each is a batch of its own. */
    private void send(int from, int to) {
        try (Producer<String, String> producer = producer()) {
            for (int i = from; i < to; i++) {
                producer.send(new ProducerRecord<>("orders", "customer-" + i % 3, "order-" + i))
                        .join();
            }
        }
    }

    private static List<String> orders(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> i + ": order-" + i).toList();
    }

    private List<String> readFrom(long offset) {
        return consume(offset).stream()
                .map(record -> record.offset() + ": " + record.value())
                .toList();
    }

    private List<ConsumerRecord<String, String>> consume(long offset) {
        Map<String, String> settings = clientSettings();
        settings.putAll(Map.of("auto.offset.reset", "earliest", "max.partition.fetch.bytes", "500"));
        try (var consumer = new Consumer<>(settings, Deserializer.string(), Deserializer.string())) {
            consumer.assign(List.of(ORDERS));
            consumer.seek(ORDERS, offset);
            long end = consumer.endOffsets(List.of(ORDERS)).get(ORDERS);
            var records = new ArrayList<ConsumerRecord<String, String>>();
            await("the consumer has reached the end")
                    .pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .atMost(PATIENCE)
                    .until(() -> {
                        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
                        return consumer.position(ORDERS) >= end;
                    });
            return records;
        }
    }

    private Producer<String, String> producer() {
        Map<String, String> settings = clientSettings();
        settings.put("linger.ms", "0");
        return new Producer<>(settings, Serializer.string(), Serializer.string());
    }

    private Map<String, String> clientSettings() {
        return new TreeMap<>(Map.of("bootstrap.servers", broker.address().toString()));
    }

    private UUID topicId() throws IOException {
        return new PartitionDirectories(new RealDisk(), data).topicId(ORDERS);
    }

    private List<Path> files(String extension) throws IOException {
        try (Stream<Path> files = Files.list(data.resolve(ORDERS.toString()))) {
            return files.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .toList();
        }
    }
}
