package dev.logwright.storage.record;

import static dev.logwright.storage.record.CorruptBatchException.Kind.DAMAGED;
import static dev.logwright.storage.record.CorruptBatchException.Kind.INVALID;
import static dev.logwright.storage.record.Samples.LIMIT;
import static dev.logwright.storage.record.Samples.assertRefused;
import static dev.logwright.storage.record.Samples.encode;
import static dev.logwright.storage.record.Samples.forge;
import static dev.logwright.storage.record.Samples.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RecordBatchTest {
    private final RecordBatch batch = new BatchBuilder(Compression.NONE)
            .append(30, utf8("a"), utf8("1"))
            .append(50, utf8("b"), null)
            .append(40, null, utf8("3"))
            .build();

    @Property(tries = 150)
    void recordsComeBackThroughEveryCodecAndKindOfBuffer(@ForAll Compression codec, @ForAll Random random) {
        // A few large records, or many small ones: both cross the reader's chunks.
        List<LogRecord> records = random.nextBoolean()
                ? Samples.records(random, 1 + random.nextInt(3), 200_000)
                : Samples.records(random, 1 + random.nextInt(2000), 100);
        ByteBuffer bytes = Samples.builder(codec, records).build().buffer();
        int size = bytes.remaining();
        ByteBuffer home = random.nextBoolean() ? ByteBuffer.allocate(size + 9) : ByteBuffer.allocateDirect(size + 9);
        home.position(5).put(bytes).flip().position(5);

        RecordBatch read = RecordBatch.of(random.nextBoolean() ? home : home.asReadOnlyBuffer());

        read.verifyChecksum();
        assertThat(read.header().compression()).isEqualTo(codec);
        assertThat(read.records()).isEqualTo(records);
        assertThat(read.nextOffset()).isEqualTo(records.size());
        assertThat(read.maxTimestamp())
                .isEqualTo(
                        records.stream().mapToLong(LogRecord::timestamp).max().orElseThrow());
    }

    @Property(tries = 100)
    void theBuilderKnowsItsSizeBeforehand(@ForAll Random random) {
        var builder = new BatchBuilder(Compression.NONE);
        for (LogRecord r : Samples.records(random, 70, 300)) {
            int promised = builder.sizeWith(r.timestamp(), r.keyBytes(), r.valueBytes(), r.headers());
            builder.append(r.timestamp(), r.keyBytes(), r.valueBytes(), r.headers());
            assertThat(builder.sizeInBytes()).isEqualTo(promised);
        }
        assertThat(builder.build().sizeInBytes()).isEqualTo(builder.sizeInBytes());
    }

    @Test
    void aNewBatchCannotBeEmpty() {
        assertThatIllegalStateException().isThrownBy(new BatchBuilder(Compression.NONE)::build);
    }

    @Test
    void stampingTheOffsetAndEpochChangesTheBufferButNotTheChecksum() {
        ByteBuffer shared = batch.buffer();
        int checksum = batch.header().checksum();
        batch.stampBaseOffset(1L << 40);
        batch.stampLeaderEpoch(7);
        RecordBatch seen = RecordBatch.of(shared);
        seen.verifyChecksum();
        assertThat(seen.header()).isEqualTo(batch.header());
        assertThat(seen.header().checksum()).isEqualTo(checksum);
        assertThat(seen.header().leaderEpoch()).isEqualTo(7);
        assertThat(seen.records().get(2).offset()).isEqualTo((1L << 40) + 2);
    }

    @Test
    void logAppendTimeHidesTheRecordsOwnTimesAndAMaxTimestampShowsThem() {
        batch.stampLogAppendTime(99);
        batch.verifyChecksum();
        assertThat(batch.records()).extracting(LogRecord::timestamp).containsOnly(99L);
        batch.stampMaxTimestamp(50);
        batch.verifyChecksum();
        assertThat(batch.maxTimestamp()).isEqualTo(50);
        assertThat(batch.records()).extracting(LogRecord::timestamp).containsExactly(30L, 50L, 40L);
    }

    @Test
    void splittingLeavesOutAFragmentOfAnyLength() {
        int size = batch.sizeInBytes();
        ByteBuffer two = ByteBuffer.allocate(2 * size).put(batch.buffer()).put(batch.buffer());
        for (int end = 0; end <= 2 * size; end++) {
            assertThat(RecordBatch.split(two.clear().limit(end))).hasSize(end / size);
            assertThat(two.position()).isZero();
        }
        assertRefused(DAMAGED, "claims " + size + " bytes", () -> RecordBatch.of(two));
    }

    @Test
    void aChangedByteFailsTheChecksum() {
        batch.buffer().put(batch.sizeInBytes() - 2, (byte) '4');
        assertRefused(DAMAGED, "checksum", batch::verifyChecksum);
    }

    @Test
    void theRecordsMustBeTheOnesThatTheHeaderDescribes() {
        LogRecord first = LogRecord.of(0, 0, null, null);
        byte[] two = encode(first, LogRecord.of(3, 0, null, null));
        assertThat(forge(0, 2, 3, two).records()).hasSize(2);
        assertRefused(INVALID, "claims 3 records, but holds 2", forge(0, 3, 3, two)::records);
        assertRefused(INVALID, "more bytes follow", forge(0, 1, 3, two)::records);
        assertRefused(INVALID, "-1 records", forge(0, -1, 3, two)::records);
        assertRefused(INVALID, "offset delta -1", forge(0, 0, -1, new byte[0])::records);
        assertRefused(INVALID, "offset delta 3", forge(0, 2, 2, two)::records);
        assertRefused(INVALID, "offset delta 0", forge(0, 2, 1, encode(first, first))::records);
        assertRefused(INVALID, "codec 5", forge(5, 2, 3, two)::records);
    }

    @Test
    void sequenceNumbersWrapToZero() {
        RecordBatch wrapping = Samples.builder(Compression.NONE, batch.records())
                .producer(1, (short) 0, Integer.MAX_VALUE)
                .build();
        assertThat(wrapping.header().lastSequence()).isEqualTo(1);
        assertThat(batch.header().lastSequence()).isEqualTo(-1);
    }

    @Property(tries = 300)
    void aRewriteKeepsTheChosenRecordsAndTheBatchsIdentity(
            @ForAll Compression codec,
            @ForAll Random random,
            @ForAll @IntRange(min = 1, max = 6) int count,
            @ForAll @Size(max = 6) Set<@LongRange(min = 100, max = 105) Long> offsets,
            @ForAll boolean brokersTime,
            @ForAll boolean withHorizon) {
        RecordBatch before = Samples.builder(codec, Samples.records(random, count, 50))
                .producer(8, (short) 2, 40)
                .transactional()
                .build();
        before.stampBaseOffset(100);
        before.stampLeaderEpoch(3);
        if (brokersTime) {
            before.stampLogAppendTime(77);
        }
        OptionalLong horizon = withHorizon ? OptionalLong.of(1L << 41) : OptionalLong.empty();
        List<LogRecord> kept = before.records().stream()
                .filter(record -> offsets.contains(record.offset()))
                .toList();

        RecordBatch after = before.retain(LIMIT, kept::contains, horizon);

        after.verifyChecksum();
        assertThat(after.records()).isEqualTo(kept);
        assertThat(identity(after.header())).isEqualTo(identity(before.header()));
        assertThat(after.header().deleteHorizon()).isEqualTo(horizon);
        assertThat(after.header().compression()).isEqualTo(kept.isEmpty() ? Compression.NONE : codec);
        assertThat(after.maxTimestamp())
                .isEqualTo(kept.stream().mapToLong(LogRecord::timestamp).max().orElse(before.maxTimestamp()));
    }

    @Property(tries = 20)
    void aMarkerComesBackFromItsControlBatch(@ForAll boolean committed, @ForAll int epoch) {
        var marker = new TransactionMarker(committed, epoch);
        RecordBatch control = marker.toBatch(8, (short) 2, 1000);
        assertThat(control.header().isControl() && control.header().isTransactional())
                .isTrue();
        assertThat(TransactionMarker.from(control.records().get(0))).contains(marker);
    }

    @Test
    void otherControlRecordsAreSkippedAndShortOnesRefused() {
        assertThat(TransactionMarker.from(LogRecord.of(0, 0, new byte[] {0, 0, 0, 2}, null)))
                .isEmpty();
        assertRefused(INVALID, "key", () -> TransactionMarker.from(LogRecord.of(0, 0, new byte[3], new byte[6])));
        assertRefused(INVALID, "value", () -> TransactionMarker.from(LogRecord.of(0, 0, new byte[4], new byte[5])));
    }

    private static List<Object> identity(BatchHeader header) {
        return List.of(
                header.baseOffset(),
                header.lastOffset(),
                header.leaderEpoch(),
                header.producerId(),
                header.producerEpoch(),
                header.lastSequence(),
                header.isTransactional(),
                header.timestampType());
    }
}
