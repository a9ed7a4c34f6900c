package dev.logwright.interop;

import static dev.logwright.interop.KafkaBatches.APPEND_TIME;
import static dev.logwright.interop.KafkaBatches.LEADER_EPOCH;
import static dev.logwright.interop.KafkaBatches.PRODUCER_EPOCH;
import static dev.logwright.interop.KafkaBatches.PRODUCER_ID;
import static dev.logwright.interop.KafkaBatches.kafkas;
import static dev.logwright.interop.KafkaBatches.ours;
import static dev.logwright.interop.KafkaBatches.randomRecords;
import static dev.logwright.interop.KafkaBatches.readWithKafka;
import static org.apache.kafka.common.record.TimestampType.CREATE_TIME;
import static org.apache.kafka.common.record.TimestampType.LOG_APPEND_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TransactionMarker;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.EndTransactionMarker;
import org.apache.kafka.common.record.internal.MemoryRecords;

/** Our batches against those of kafka-clients, in both directions. */
class BatchFormatAgreementTest {
    @Property(tries = 100)
    void anUncompressedBatchIsTheSameByteForByte(@ForAll Random random) {
        List<LogRecord> records = someRecords(random);
        assertThat(ours(Compression.NONE, records).buffer())
                .isEqualTo(kafkas(Compression.NONE, CREATE_TIME, records).buffer());
    }

    @Property(tries = 100)
    void kafkaReadsOurs(@ForAll Compression codec, @ForAll Random random) {
        List<LogRecord> records = someRecords(random);
        RecordBatch batch = ours(codec, records);
        assertThat(readWithKafka(batch.buffer())).isEqualTo(records);
        batch.stampLogAppendTime(APPEND_TIME);
        assertThat(readWithKafka(batch.buffer()))
                .isEqualTo(batch.records())
                .allMatch(record -> record.timestamp() == APPEND_TIME);
    }

    @Property(tries = 100)
    void weReadKafkas(@ForAll Compression codec, @ForAll boolean brokersTime, @ForAll Random random) {
        MemoryRecords written = kafkas(codec, brokersTime ? LOG_APPEND_TIME : CREATE_TIME, someRecords(random));
        RecordBatch batch = RecordBatch.of(written.buffer());
        batch.verifyChecksum();
        assertThat(batch.header().compression()).isEqualTo(codec);
        assertThat(batch.header().lastSequence()).isEqualTo(written.firstBatch().lastSequence());
        assertThat(batch.records()).isEqualTo(readWithKafka(written.buffer()));
    }

    @Property(tries = 100)
    void kafkaReadsWhatCompactionLeaves(@ForAll Compression codec, @ForAll boolean horizon, @ForAll Random random) {
        List<LogRecord> records = randomRecords(random, 500, 3, 20);
        List<LogRecord> kept =
                records.stream().filter(record -> random.nextBoolean()).toList();
        OptionalLong deleteHorizon = horizon ? OptionalLong.of(APPEND_TIME + 86_400_000) : OptionalLong.empty();

        RecordBatch left =
                ours(codec, records).retain(RecordBatch.DEFAULT_DECOMPRESSION_LIMIT, kept::contains, deleteHorizon);

        assertThat(readWithKafka(left.buffer())).isEqualTo(kept);
        var seen = MemoryRecords.readableRecords(left.buffer()).firstBatch();
        assertThat(seen.deleteHorizonMs()).isEqualTo(deleteHorizon);
        assertThat(seen.nextOffset()).isEqualTo(503);
    }

    @Property(tries = 20)
    void aTransactionMarkerIsTheSameByteForByte(@ForAll boolean committed, @ForAll int coordinatorEpoch) {
        RecordBatch batch =
                new TransactionMarker(committed, coordinatorEpoch).toBatch(PRODUCER_ID, PRODUCER_EPOCH, APPEND_TIME);
        batch.stampLeaderEpoch(LEADER_EPOCH);
        var marker = new EndTransactionMarker(
                committed ? ControlRecordType.COMMIT : ControlRecordType.ABORT, coordinatorEpoch);
        assertThat(batch.buffer())
                .isEqualTo(MemoryRecords.withEndTransactionMarker(
                                0, APPEND_TIME, LEADER_EPOCH, PRODUCER_ID, PRODUCER_EPOCH, marker)
                        .buffer());
    }

    /** One time in four, enough to fill several of a codec's blocks. */
    private static List<LogRecord> someRecords(Random random) {
        int longestValue = random.nextInt(4) == 0 ? 10_000 : 100;
        return randomRecords(random, random.nextLong(1L << 40), 1 + random.nextInt(80), longestValue);
    }
}
