package dev.logwright.clients;

import static dev.logwright.clients.AnyCluster.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.logwright.pubsub.TopicPartition;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The public producer and consumer at work, on real sockets. */
@Timeout(120)
class ClientsTest {
    @RegisterExtension
    static final AnyCluster CLUSTER = new AnyCluster();

    private static final Duration FOREVER = Duration.ofDays(1);

    private final String topic = CLUSTER.newTopic(3);
    private final List<TopicPartition> partitions = AnyCluster.partitions(topic, 3);
    private final TopicPartition first = partitions.get(0);

    @ParameterizedTest
    @CsvSource({"none, all", "gzip, 0", "snappy, 1", "lz4, all", "zstd, all"})
    void recordsComeBackAsTheyWereSent(String compression, String acks) {
        try (var producer = CLUSTER.producer("compression.type", compression, "acks", acks)) {
            var unused = List.of(
                    producer.send(new ProducerRecord<>(topic, 0, "clé", "значение 🙂")),
                    producer.send(new ProducerRecord<>(topic, 0, null, "")),
                    producer.send(new ProducerRecord<>(topic, 0, "", null)));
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
        try (var producer = CLUSTER.producer("buffer.memory", 20_000, "linger.ms", 100_000)) {
            List<Callable<Object>> tasks = senders.stream()
                    .map(key -> Executors.callable(() -> values.forEach(value -> {
                        var unused = producer.send(new ProducerRecord<>(topic, key, value));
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
        try (var producer = new Producer<>(CLUSTER.settings(), Serializer.bytes(), Serializer.bytes())) {
            for (value[0] = 'a'; value[0] <= 'c'; value[0]++) {
                var unused = producer.send(new ProducerRecord<>(topic, 0, null, value));
            }
        }

        assertThat(readAll(3)).map(ConsumerRecord::value).containsExactly("a", "b", "c");
    }

    @Test
    void headersAndTimestampsTravelWithTheirRecord() {
        var record = new ProducerRecord<>(topic, 0, 1234L, "key", "value");
        record.headers().add("trace", new byte[] {1}).add("é", null).add("trace", new byte[0]);
        try (var producer = CLUSTER.producer()) {
            assertThat(producer.send(record).join().timestamp()).isEqualTo(1234);
        }

        ConsumerRecord<String, String> read = readAll(1).get(0);

        assertThat(read.headers()).containsExactlyElementsOf(record.headers());
        assertThat(read.headers().lastHeader("trace").value()).isEmpty();
        assertThat(read.timestamp()).isEqualTo(1234);
        assertThat(read.timestampType()).isEqualTo(TimestampType.CREATE_TIME);
        assertThat(read.leaderEpoch()).isPresent();
    }

    @Test
    void aTopicThatStampsRecordsItselfTellsBothSides() {
        var stamped = new TopicPartition(CLUSTER.newTopic(1, Map.of("message.timestamp.type", "LogAppendTime")), 0);
        try (var producer = CLUSTER.producer();
                var consumer = CLUSTER.consumer()) {
            RecordMetadata sent = producer.send(new ProducerRecord<>(stamped.topic(), 0, 1234L, "k", "v"))
                    .join();
            consumer.assign(List.of(stamped));

            assertThat(sent.timestamp()).isGreaterThan(1234);
            assertThat(read(consumer, 1))
                    .extracting(ConsumerRecord::timestamp, ConsumerRecord::timestampType)
                    .containsExactly(tuple(sent.timestamp(), TimestampType.LOG_APPEND_TIME));
        }
    }

    @Test
    void callbacksRunInOrderAndOneThatThrowsHarmsNothing() {
        var offsets = new CopyOnWriteArrayList<Long>();
        try (var producer = CLUSTER.producer("linger.ms", 0, "batch.size", 200)) {
            var spoilt = producer.send(new ProducerRecord<>(topic, 0, null, "a"), (metadata, exception) -> {
                throw new IllegalStateException("a bug in the application");
            });
            for (int i = 0; i < 200; i++) {
                var unused = producer.send(
                        new ProducerRecord<>(topic, 0, null, "b"),
                        (metadata, exception) -> offsets.add(metadata.offset()));
            }
            producer.flush();

            assertThat(spoilt).isCompleted();
            assertThat(offsets).hasSize(200).isSorted();
        }
    }

    @Test
    void aPartitionerPlacesWhatNamesNoPartitionAndItsMistakesCostOneRecord() {
        Partitioner byValue = (name, key, value, count) -> Integer.parseInt(new String(value, UTF_8));
        try (var producer = new Producer<>(CLUSTER.settings(), Serializer.string(), Serializer.string(), byValue)) {
            assertThatThrownBy(producer.send(new ProducerRecord<>(topic, "3"))::join)
                    .hasMessageEndingWith("the partitioner chose 3, and the partitions are 0 to 2.");
            assertThatThrownBy(producer.send(new ProducerRecord<>(topic, "two"))::join)
                    .hasRootCauseInstanceOf(NumberFormatException.class);

            assertThat(producer.send(new ProducerRecord<>(topic, "key", "2"))
                            .join()
                            .partition())
                    .isEqualTo(2);
            assertThat(producer.send(new ProducerRecord<>(topic, 1, "key", "2"))
                            .join()
                            .partition())
                    .isEqualTo(1);
            assertThat(producer.partitionsFor(topic))
                    .map(PartitionInfo::partition)
                    .containsExactly(0, 1, 2);
        }
    }

    @Test
    void aConsumerSeeksByTimeAndToTheEnd() {
        try (var producer = CLUSTER.producer();
                var consumer = CLUSTER.consumer()) {
            for (long time : List.of(1000L, 2000L, 3000L)) {
                producer.send(new ProducerRecord<>(topic, 0, time, null, "at " + time))
                        .join();
            }
            consumer.assign(partitions);

            var found = consumer.offsetsForTimes(Map.of(first, 1500L, partitions.get(1), 0L));
            assertThat(found).containsOnlyKeys(first);
            assertThat(found.get(first)).hasToString("offset 1 at 2000");
            consumer.seek(first, found.get(first).offset());
            assertThat(read(consumer, 2)).map(ConsumerRecord::value).containsExactly("at 2000", "at 3000");

            consumer.seekToBeginning(List.of());
            assertThat(consumer.position(first)).isZero();
            consumer.seekToEnd(List.of(first));
            assertThat(consumer.position(first)).isEqualTo(3);
            assertThat(consumer.partitionsFor(topic)).hasSize(3);
            assertThat(consumer.partitionsFor(AnyCluster.newName("missing"))).isEmpty();
        }
    }

    @Test
    void aPausedPartitionKeepsItsRecordsAndHoldsUpNoOther() {
        CLUSTER.write(first, "a", "b");
        try (var consumer = CLUSTER.consumer("max.poll.records", 1)) {
            consumer.assign(partitions);
            assertThat(read(consumer, 1)).map(ConsumerRecord::value).containsExactly("a");

            consumer.pause(List.of(first));
            CLUSTER.write(partitions.get(1), "other");
            assertThat(read(consumer, 1)).map(ConsumerRecord::value).containsExactly("other");
            assertThat(consumer.paused()).containsExactly(first);

            consumer.resume(List.of(first));
            assertThat(read(consumer, 1)).map(ConsumerRecord::value).containsExactly("b");
        }
    }

    @Test
    void aWakeupEndsOneWaitAndLosesNoRecord() {
        try (var consumer = CLUSTER.consumer()) {
            consumer.assign(partitions);
            var poll = CompletableFuture.runAsync(() -> consumer.poll(FOREVER), task -> new Thread(task).start());
            assertThat(consumer.position(first)).isZero();
            consumer.wakeup();
            assertThatThrownBy(poll::join).hasCauseInstanceOf(WakeupException.class);

            CLUSTER.write(first, "a");
            consumer.wakeup();
            assertThatThrownBy(() -> consumer.poll(FOREVER)).isInstanceOf(WakeupException.class);
            assertThat(read(consumer, 1)).map(ConsumerRecord::value).containsExactly("a");
        }
    }

    @Test
    void aRecordThatCannotBeDeserializedLosesNoOtherAndIsNeverSkipped() {
        CLUSTER.write(first, "1", "two", "3");
        Thread polling = Thread.currentThread();
        Deserializer<Integer> numbers = (name, bytes) -> {
            assertThat(Thread.currentThread()).isSameAs(polling);
            return Integer.valueOf(new String(bytes, UTF_8));
        };
        try (var consumer = new Consumer<>(CLUSTER.settings(), numbers, numbers)) {
            consumer.assign(List.of(first));
            consumer.seek(first, 0);

            assertThat(consumer.poll(FOREVER)).map(ConsumerRecord::value).containsExactly(1);
            for (int i = 0; i < 2; i++) {
                assertThatThrownBy(() -> consumer.poll(FOREVER))
                        .hasMessageStartingWith("Could not deserialize offset 1 of " + first)
                        .hasCauseInstanceOf(NumberFormatException.class);
            }
            consumer.seek(first, 2);
            assertThat(consumer.poll(FOREVER)).map(ConsumerRecord::value).containsExactly(3);
        }
    }

    private List<ConsumerRecord<String, String>> readAll(int count) {
        try (var consumer = CLUSTER.consumer()) {
            consumer.assign(partitions);
            return read(consumer, count);
        }
    }
}
