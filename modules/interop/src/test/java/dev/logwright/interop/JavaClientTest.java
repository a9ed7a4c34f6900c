package dev.logwright.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Apache Kafka's own producer and consumer, against our broker. */
class JavaClientTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static StockClients kafka;

    @BeforeAll
    static void start(@TempDir Path directory) {
        kafka = new StockClients(
                directory, Map.of("log.retention.check.interval.ms", "50", "log.cleaner.backoff.ms", "50"));
    }

    @AfterAll
    static void stop() {
        kafka.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1", "all"})
    void recordsComeBackInOrderAtEveryLevelOfAcks(String acks) throws Exception {
        String topic = "acks-" + acks; // Made by its first use.
        send(Map.of("acks", acks, "batch.size", 500), 5_000, i -> new ProducerRecord<>(topic, "record " + i));

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(kafka.readAll(topic))
                        .extracting(ConsumerRecord::value)
                        .isEqualTo(IntStream.range(0, 5_000)
                                .mapToObj(i -> "record " + i)
                                .toList()));
    }

    @Test
    void headersNullsAndSettingsSurviveARestart() throws Exception {
        kafka.createTopic("restart", 1, Map.of("max.message.bytes", "500"));
        var record = new ProducerRecord<String, String>("restart", null, null);
        record.headers().add("trace", "7".getBytes(UTF_8));
        send(Map.of(), 1, i -> record);

        kafka.restartBroker();

        assertThat(kafka.readAll("restart"))
                .extracting(
                        ConsumerRecord::key,
                        ConsumerRecord::value,
                        read -> read.headers().toArray())
                .containsExactly(tuple(null, null, record.headers().toArray()));
        assertThatThrownBy(() -> send(Map.of(), 1, i -> new ProducerRecord<>("restart", "x".repeat(501))))
                .hasCauseInstanceOf(RecordTooLargeException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void aTimeFindsItsRecordInsideABatch(String codec) throws Exception {
        String topic = "time-" + codec;
        long start = System.currentTimeMillis();
        send(
                Map.of("compression.type", codec, "linger.ms", 10_000),
                100,
                i -> new ProducerRecord<>(topic, 0, start + 10L * i, null, "record " + i));

        var partition = new TopicPartition(topic, 0);
        try (var consumer = kafka.consumer(Map.of())) {
            var found = consumer.offsetsForTimes(Map.of(partition, start + 415)).get(partition);
            assertThat(found.offset()).isEqualTo(42);
            assertThat(found.timestamp()).isEqualTo(start + 420);
            assertThat(consumer.offsetsForTimes(Map.of(partition, start + 991))).containsEntry(partition, null);
        }
        assertThat(kafka.readAll(topic)).hasSize(100);
    }

    @Test
    void logAppendTimeReplacesTheProducersClock() throws Exception {
        kafka.createTopic("stamped", 1, Map.of("message.timestamp.type", "LogAppendTime"));
        long stamped = send(Map.of(), 1, i -> new ProducerRecord<>("stamped", 0, 1L, null, "old"))
                .get(0)
                .timestamp();

        assertThat(stamped).isGreaterThan(1);
        assertThat(kafka.readAll("stamped"))
                .extracting(ConsumerRecord::timestampType, ConsumerRecord::timestamp)
                .containsExactly(tuple(TimestampType.LOG_APPEND_TIME, stamped));
    }

    @Test
    void retentionMovesTheStartOfTheLogAndAReaderLeftBehindIsTold() throws Exception {
        kafka.createTopic("short", 1, Map.of("segment.bytes", "1000", "retention.bytes", "3000"));
        send(Map.of("batch.size", 0), 100, i -> new ProducerRecord<>("short", "x".repeat(200)));

        var partition = new TopicPartition("short", 0);
        try (var consumer = kafka.consumer(Map.of("auto.offset.reset", "none"))) {
            await().atMost(PATIENCE)
                    .pollInSameThread()
                    .until(() -> consumer.beginningOffsets(List.of(partition)).get(partition) > 80);
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            assertThatThrownBy(() -> consumer.poll(PATIENCE)).isInstanceOf(OffsetOutOfRangeException.class);
        }
        assertThat(kafka.readAll("short"))
                .last()
                .extracting(ConsumerRecord::offset)
                .isEqualTo(99L);
    }

    @Test
    void compactionKeepsEachKeysLastValueAtItsOffset() throws Exception {
        kafka.createTopic(
                "latest",
                1,
                Map.of("cleanup.policy", "compact", "segment.bytes", "100", "min.cleanable.dirty.ratio", "0"));
        send(Map.of("batch.size", 0), 31, i -> new ProducerRecord<>("latest", i < 30 ? "k" + i % 3 : "end", "v" + i));

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(kafka.readAll("latest"))
                        .extracting(record -> record.offset() + " " + record.key() + "=" + record.value())
                        .containsExactly("27 k0=v27", "28 k1=v28", "29 k2=v29", "30 end=v30"));
        assertThatThrownBy(() -> send(Map.of(), 1, i -> new ProducerRecord<>("latest", "no key")))
                .hasCauseInstanceOf(InvalidRecordException.class);
    }

    @Test
    void theLongestLagRollsAndCompactsALogThatIsNeitherFullNorDirtyEnough() throws Exception {
        kafka.createTopic(
                "lagging",
                1,
                Map.of("cleanup.policy", "compact", "min.cleanable.dirty.ratio", "1", "max.compaction.lag.ms", "100"));
        long start = System.currentTimeMillis() - 60_000;
        send(Map.of("batch.size", 0), 3, i -> new ProducerRecord<>("lagging", 0, start + 1000L * i, "key", "v" + i));

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(kafka.readAll("lagging"))
                        .extracting(ConsumerRecord::value)
                        .containsExactly("v1", "v2"));
    }

    @Test
    void aBatchLargerThanTheConsumersLimitsIsStillDelivered() throws Exception {
        send(Map.of(), 1, i -> new ProducerRecord<>("large", "x".repeat(900_000)));

        try (var consumer = kafka.consumer(Map.of(
                "max.partition.fetch.bytes",
                100,
                "fetch.max.bytes",
                100,
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed"))) {
            consumer.assign(List.of(new TopicPartition("large", 0)));
            assertThat(consumer.poll(PATIENCE))
                    .extracting(record -> record.value().length())
                    .containsExactly(900_000);
        }
    }

    private static List<RecordMetadata> send(
            Map<String, Object> config, int count, IntFunction<ProducerRecord<String, String>> record)
            throws Exception {
        List<Future<RecordMetadata>> sends;
        try (var producer = kafka.producer(config)) {
            sends = IntStream.range(0, count)
                    .mapToObj(record)
                    .map(producer::send)
                    .toList();
        }
        var acknowledged = new ArrayList<RecordMetadata>();
        for (Future<RecordMetadata> send : sends) {
            acknowledged.add(send.get());
        }
        return acknowledged;
    }
}
