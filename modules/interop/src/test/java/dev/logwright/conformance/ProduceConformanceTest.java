package dev.logwright.conformance;

import static dev.logwright.conformance.RawPartition.LATEST;
import static dev.logwright.conformance.RawPartition.batch;
import static dev.logwright.conformance.RawPartition.records;
import static org.apache.kafka.common.protocol.Errors.CORRUPT_MESSAGE;
import static org.apache.kafka.common.protocol.Errors.INVALID_RECORD;
import static org.apache.kafka.common.protocol.Errors.INVALID_REQUIRED_ACKS;
import static org.apache.kafka.common.protocol.Errors.INVALID_TIMESTAMP;
import static org.apache.kafka.common.protocol.Errors.MESSAGE_TOO_LARGE;
import static org.apache.kafka.common.protocol.Errors.NONE;
import static org.apache.kafka.common.protocol.Errors.UNKNOWN_TOPIC_OR_PARTITION;
import static org.apache.kafka.common.protocol.Errors.UNSUPPORTED_COMPRESSION_TYPE;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProduceConformanceTest extends Scenarios {
    @ParameterizedTest
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void aRecordComesBackAsItWasSent(String codec) throws Exception {
        createTopic(Map.of());
        long time = System.currentTimeMillis() - 1_000;
        var sent = new ProducerRecord<>(name, 0, time, "clé", "値");
        sent.headers().add("trace", new byte[] {1, 2}).add("trace", null);
        try (var producer = producer(Map.of("compression.type", codec));
                var consumer = consumer(Map.of())) {
            softly.assertThat(producer.send(sent).get().offset()).isZero();
            softly.assertThat(producer.send(new ProducerRecord<>(name, null))
                            .get()
                            .offset())
                    .isOne();
            consumer.assign(List.of(new TopicPartition(name, 0)));
            var got = read(consumer, 2);
            softly.assertThat(got)
                    .extracting(each -> each.key() + "=" + each.value())
                    .containsExactly("clé=値", "null=null");
            softly.assertThat(got.get(0).timestamp()).isEqualTo(time);
            softly.assertThat(got.get(0).headers().toArray())
                    .isEqualTo(sent.headers().toArray());
        }
    }

    @Test
    void theBrokerStampsTheTimeOnlyIfTheTopicAsks() throws Exception {
        RawPartition partition = createTopic(Map.of("message.timestamp.type", "LogAppendTime"));
        var answer = partition.produce(MemoryRecords.withRecords(Compression.NONE, new SimpleRecord(5, new byte[1])));
        var stored = ((MemoryRecords) partition.fetch(0).records())
                .batches()
                .iterator()
                .next();
        softly.assertThat(stored.timestampType()).isEqualTo(TimestampType.LOG_APPEND_TIME);
        softly.assertThat(stored.maxTimestamp())
                .isEqualTo(answer.logAppendTimeMs())
                .isGreaterThan(5);
    }

    @Test
    void aRequestThatCannotBeServedIsRefused() throws Exception {
        RawPartition partition = createTopic(Map.of("max.message.bytes", "200"));
        expect(
                "no such topic",
                partition.sibling(name + "x", 0).produce(batch("a")).errorCode(),
                UNKNOWN_TOPIC_OR_PARTITION);
        expect(
                "no such partition",
                partition.sibling(name, 1).produce(batch("a")).errorCode(),
                UNKNOWN_TOPIC_OR_PARTITION);
        expect(
                "acks=2",
                partition
                        .produce(7, batch("a"), request -> request.setAcks((short) 2))
                        .errorCode(),
                INVALID_REQUIRED_ACKS);
        var zstd = MemoryRecords.withRecords(Compression.zstd().build(), records("a"));
        expect(
                "zstd before version 7",
                partition.produce(6, zstd, request -> {}).errorCode(),
                UNSUPPORTED_COMPRESSION_TYPE);
        var tooLarge = partition.produce(batch("a".repeat(200)));
        expect("too large", tooLarge.errorCode(), MESSAGE_TOO_LARGE);
        softly.assertThat(tooLarge.baseOffset()).isEqualTo(-1);
        softly.assertThat(partition.offsetAt(LATEST).offset())
                .as("records stored")
                .isZero();
    }

    @Test
    void aBadBatchIsRefused() throws Exception {
        RawPartition partition = createTopic(Map.of("message.timestamp.after.max.ms", "60000"));
        MemoryRecords damaged = batch("a");
        damaged.buffer().put(damaged.sizeInBytes() - 2, (byte) 'b');
        expect("a wrong checksum", partition.produce(damaged).errorCode(), CORRUPT_MESSAGE);
        var two = ByteBuffer.allocate(1_000)
                .put(batch("a").buffer())
                .put(batch("b").buffer())
                .flip();
        expect(
                "two batches",
                partition.produce(MemoryRecords.readableRecords(two)).errorCode(),
                INVALID_RECORD);
        expect("no batch", partition.produce(MemoryRecords.EMPTY).errorCode(), INVALID_RECORD);
        var half = MemoryRecords.readableRecords(batch("abcdef").buffer().limit(65));
        expect("part of a batch", partition.produce(half).errorCode(), differs(INVALID_RECORD, CORRUPT_MESSAGE));
        var old = MemoryRecords.withRecords((byte) 1, Compression.NONE, records("a".repeat(60)));
        expect("an older format", partition.produce(old).errorCode(), INVALID_RECORD);
        var tiny = MemoryRecords.withRecords((byte) 1, Compression.NONE, records("a"));
        expect(
                "an older format, shorter than a header",
                partition.produce(tiny).errorCode(),
                differs(INVALID_RECORD, CORRUPT_MESSAGE));
        var numbered = MemoryRecords.withRecords(5L, Compression.NONE, records("a"));
        expect("a base offset", partition.produce(numbered).errorCode(), INVALID_RECORD);
        var early = new SimpleRecord(System.currentTimeMillis() + 3_600_000, new byte[1]);
        expect(
                "a time in the future",
                partition
                        .produce(MemoryRecords.withRecords(Compression.NONE, early))
                        .errorCode(),
                INVALID_TIMESTAMP);
        softly.assertThat(partition.offsetAt(LATEST).offset())
                .as("records stored")
                .isZero();
    }

    @Test
    void aCompactedTopicNeedsKeys() throws Exception {
        expect(
                "no key",
                createTopic(Map.of("cleanup.policy", "compact"))
                        .produce(batch("a"))
                        .errorCode(),
                INVALID_RECORD);
    }

    @Test
    void aMinimumOfReplicasThatThePartitionCanNeverMeet() throws Exception {
        RawPartition partition = createTopic(Map.of("min.insync.replicas", "2"));
        expect("acks=all", partition.produce(batch("a")).errorCode(), NONE);
        expect(
                "acks=1",
                partition
                        .produce(7, batch("a"), request -> request.setAcks((short) 1))
                        .errorCode(),
                NONE);
    }
}
