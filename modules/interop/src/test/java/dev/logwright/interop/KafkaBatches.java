package dev.logwright.interop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.RecordHeader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;

/** The same records as a batch of ours and as one of Kafka's, both from one transactional producer. */
final class KafkaBatches {
    static final long PRODUCER_ID = 1L << 33;
    static final short PRODUCER_EPOCH = 4;
    static final int LEADER_EPOCH = 9;
    static final long APPEND_TIME = 1_700_000_000_000L;

    /** So that the longer batches wrap round to sequence number 0. */
    private static final int BASE_SEQUENCE = Integer.MAX_VALUE - 2;

    private KafkaBatches() {}

    static List<LogRecord> randomRecords(RandomGenerator random, long baseOffset, int count, int longestValue) {
        var records = new ArrayList<LogRecord>();
        for (int i = 0; i < count; i++) {
            var headers = new ArrayList<RecordHeader>();
            for (int left = random.nextInt(3); left > 0; left--) {
                headers.add(new RecordHeader("clé" + left, text(random, 8)));
            }
            long timestamp = APPEND_TIME + 100 * baseOffset + random.nextInt(5000);
            records.add(new LogRecord(baseOffset + i, timestamp, text(random, 8), text(random, longestValue), headers));
        }
        return records;
    }

    static RecordBatch ours(Compression codec, List<LogRecord> records) {
        var builder = new BatchBuilder(codec)
                .producer(PRODUCER_ID, PRODUCER_EPOCH, BASE_SEQUENCE)
                .transactional();
        records.forEach(r -> builder.append(r.timestamp(), r.keyBytes(), r.valueBytes(), r.headers()));
        RecordBatch batch = builder.build();
        batch.stampBaseOffset(records.get(0).offset());
        batch.stampLeaderEpoch(LEADER_EPOCH);
        return batch;
    }

    static MemoryRecords kafkas(Compression codec, TimestampType type, List<LogRecord> records) {
        try (var builder = MemoryRecords.builder(
                ByteBuffer.allocate(1024),
                (byte) 2,
                org.apache.kafka.common.compress.Compression.of(codec.label()).build(),
                type,
                records.get(0).offset(),
                APPEND_TIME,
                PRODUCER_ID,
                PRODUCER_EPOCH,
                BASE_SEQUENCE,
                /* isTransactional= */ true,
                LEADER_EPOCH)) {
            for (LogRecord record : records) {
                var headers = new RecordHeaders();
                record.headers().forEach(header -> headers.add(header.key(), header.valueBytes()));
                builder.append(record.timestamp(), record.key(), record.value(), headers.toArray());
            }
            return builder.build();
        }
    }

    /** Returns what Kafka's reader finds in the batches, once it has checked their checksums. */
    static List<LogRecord> readWithKafka(ByteBuffer batches) {
        var records = new ArrayList<LogRecord>();
        for (var batch : MemoryRecords.readableRecords(batches).batches()) {
            batch.ensureValid();
            for (Record r : batch) {
                List<RecordHeader> headers =
                        Arrays.stream(r.headers()).map(KafkaBatches::convert).toList();
                records.add(new LogRecord(r.offset(), r.timestamp(), r.key(), r.value(), headers));
            }
        }
        return records;
    }

    private static RecordHeader convert(Header header) {
        return RecordHeader.of(header.key(), header.value());
    }

    private static ByteBuffer text(RandomGenerator random, int longest) {
        if (random.nextInt(6) == 0) {
            return null;
        }
        var text = new StringBuilder();
        random.ints(random.nextInt(longest), 0, 5).forEach(letter -> text.append("abcé日".charAt(letter)));
        return ByteBuffer.wrap(text.toString().getBytes(UTF_8));
    }
}
