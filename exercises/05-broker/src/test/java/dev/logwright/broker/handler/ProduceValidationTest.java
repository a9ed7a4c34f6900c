package dev.logwright.broker.handler;

import static dev.logwright.storage.record.TimestampType.CREATE_TIME;
import static dev.logwright.storage.record.TimestampType.LOG_APPEND_TIME;
import static dev.logwright.wire.ErrorCode.CORRUPT_MESSAGE;
import static dev.logwright.wire.ErrorCode.INVALID_RECORD;
import static dev.logwright.wire.ErrorCode.MESSAGE_TOO_LARGE;
import static dev.logwright.wire.ErrorCode.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.broker.Refusal;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TimestampType;
import dev.logwright.wire.ErrorCode;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ProduceValidationTest {
    private static final long NOW = 5_000;
    private static final int ROOMY = 1_000_000;
    private static final BatchRules ORDINARY = new BatchRules(ROOMY, false, CREATE_TIME);
    private static final BatchRules COMPACTED = new BatchRules(ROOMY, true, CREATE_TIME);
    private static final BatchRules BROKERS_TIME = new BatchRules(ROOMY, false, LOG_APPEND_TIME);
    private static final byte[] TEXT = {'a'};

    private Unpacker unpacker = new Unpacker(ROOMY);

    @Test
    void aSoundBatchIsAdmittedByteForByte() {
        SentBytes sent = SentBytes.at(10, 20);

        assertThat(admit(sent, ORDINARY).buffer().equals(sent.buffer()))
                .as("the batch holds the bytes between the buffer's position and its limit, unchanged")
                .isTrue();
    }

    @Test
    void theBatchIsAViewOfTheRequestAndNotACopy() {
        ByteBuffer request = SentBytes.at(10).buffer();
        int start = request.position();

        ProduceValidation.admit(request, ORDINARY, unpacker, NOW).stampBaseOffset(42);

        assertThat(request.getLong(start))
                .as("a base offset stamped on the batch shows in the buffer that was sent")
                .isEqualTo(42);
    }

    @Test
    void theSizeLimitIsInclusive() {
        SentBytes sent = SentBytes.at(10);

        expect(NONE, sent, limitedTo(sent.size()), "a batch of exactly maxBytes");
        expect(MESSAGE_TOO_LARGE, sent, limitedTo(sent.size() - 1), "a batch one byte over maxBytes");
    }

    @Test
    void theSizeLimitIsOnTheBytesAsSent() {
        expect(NONE, compressedZeros(10_000), limitedTo(500), "a batch that is over maxBytes only once decompressed");
    }

    @Test
    void thereMustBeExactlyOneBatch() {
        SentBytes one = SentBytes.at(10);

        expect(INVALID_RECORD, one.resized(0), ORDINARY, "no bytes at all");
        expect(INVALID_RECORD, one.twice(), ORDINARY, "two whole batches");
        expect(CORRUPT_MESSAGE, one.resized(one.size() - 1), ORDINARY, "a batch that lacks its last byte");
        expect(CORRUPT_MESSAGE, one.resized(20), ORDINARY, "less than a header");
        expect(CORRUPT_MESSAGE, one.resized(one.size() + 1), ORDINARY, "a batch with a stray byte after it");
    }

    @Test
    void aWrongChecksumIsCorrupt() {
        expect(CORRUPT_MESSAGE, SentBytes.at(10).damaged(), ORDINARY, "a wrong checksum");
        expect(
                CORRUPT_MESSAGE,
                SentBytes.at(10).damaged(),
                BROKERS_TIME,
                "a wrong checksum, which stamping would hide");
    }

    @Test
    void onlyTheBrokerChoosesOffsets() {
        expect(INVALID_RECORD, SentBytes.at(10).baseOffset(7), ORDINARY, "the base offset 7");
        expect(INVALID_RECORD, SentBytes.at(10).baseOffset(-1), ORDINARY, "the base offset -1");
        expect(INVALID_RECORD, SentBytes.at(10, 20).claiming(2, 5), ORDINARY, "two records that claim six offsets");
        expect(INVALID_RECORD, SentBytes.noRecords(0), ORDINARY, "no records, and one offset");
        expect(INVALID_RECORD, SentBytes.noRecords(-1), ORDINARY, "no records, and no offsets");
    }

    @Test
    void aProducerMayNotUseTheMarksOfABroker() {
        expect(INVALID_RECORD, SentBytes.at(10).marked(SentBytes.CONTROL), ORDINARY, "a control batch");
        expect(INVALID_RECORD, SentBytes.at(10).marked(SentBytes.DELETE_HORIZON), ORDINARY, "a delete horizon");
        for (BatchRules rules : List.of(ORDINARY, BROKERS_TIME)) {
            expect(
                    INVALID_RECORD,
                    SentBytes.at(10).marked(SentBytes.LOG_APPEND_TIME),
                    rules,
                    "a batch that comes marked as log-append time, to a topic that uses " + rules.timestampType());
        }
    }

    @Test
    void whatNoRuleForbidsIsAdmitted() {
        var transactional = new BatchBuilder(Compression.NONE)
                .producer(7, (short) 1, 40)
                .transactional()
                .append(10, TEXT, TEXT);

        expect(NONE, SentBytes.of(transactional), ORDINARY, "a transactional batch with a producer id");
        expect(NONE, SentBytes.at(10).leaderEpoch(3), ORDINARY, "a leader epoch, which the log will overwrite");
        expect(NONE, SentBytes.at(NOW * 1_000), ORDINARY, "a timestamp in the future");
    }

    @Test
    void aCompactedTopicNeedsAKeyOnEveryRecord() {
        var lastHasNone =
                new BatchBuilder(Compression.GZIP).append(10, TEXT, TEXT).append(10, null, TEXT);
        var unusual =
                new BatchBuilder(Compression.NONE).append(10, new byte[0], TEXT).append(10, TEXT, null);
        SentBytes keyless = SentBytes.of(lastHasNone);

        expect(INVALID_RECORD, keyless, COMPACTED, "a second record with no key, in a compacted topic");
        expect(NONE, keyless, ORDINARY, "a record with no key, in a topic that needs none");
        expect(NONE, SentBytes.of(unusual), COMPACTED, "an empty key and a tombstone, in a compacted topic");
    }

    @Test
    void theRecordsAreReadEvenWhenNoKeyOrTimeIsWantedFromThem() {
        for (BatchRules rules : List.of(ORDINARY, BROKERS_TIME)) {
            expect(
                    INVALID_RECORD,
                    SentBytes.at(10, 20).claiming(3, 2),
                    rules,
                    "a header that claims three records in front of two, under " + rules.timestampType());
        }
    }

    @Test
    void theBatchesOfARequestShareOneAllowance() {
        unpacker = new Unpacker(15_000);

        expect(NONE, compressedZeros(10_000), ORDINARY, "10,000 bytes, read once, from an allowance of 15,000");
        expect(MESSAGE_TOO_LARGE, compressedZeros(10_000), ORDINARY, "10,000 more through the same unpacker");
    }

    @Test
    void theGreatestTimestampComesFromTheRecords() {
        expectTime(30, SentBytes.at(10, 30, 20), ORDINARY, "the greatest need not be the last");
        expectTime(30, SentBytes.at(10, 30).maxTimestamp(-1), ORDINARY, "the producer left the header's unset");
        expectTime(30, SentBytes.at(10, 30).maxTimestamp(99), ORDINARY, "the header's was too high");
        expectTime(-1, SentBytes.at(-1, -1), ORDINARY, "records with no timestamp have -1");
    }

    @Test
    void logAppendTimeReplacesTheProducersTime() {
        expectTime(NOW, SentBytes.at(10, NOW + 1), BROKERS_TIME, "the topic uses log-append time");
    }

    /** In the order in which the contract looks for them. */
    enum Fault {
        OVER_THE_LIMIT(MESSAGE_TOO_LARGE),
        SENT_TWICE(INVALID_RECORD),
        A_STRAY_BYTE_FOLLOWS(CORRUPT_MESSAGE),
        WRONG_CHECKSUM(CORRUPT_MESSAGE),
        BASE_OFFSET_IS_ONE(INVALID_RECORD),
        CLAIMS_AN_EXTRA_OFFSET(INVALID_RECORD),
        MARKED_AS_CONTROL(INVALID_RECORD),
        FIRST_RECORD_LACKS_A_NEEDED_KEY(INVALID_RECORD);

        private final ErrorCode error;

        Fault(ErrorCode error) {
            this.error = error;
        }
    }

    @Property
    void theFirstFaultDecidesTheError(
            @ForAll @Size(max = 3) Set<Fault> faults,
            @ForAll @IntRange(min = 1, max = 4) int records,
            @ForAll boolean compressed,
            @ForAll TimestampType timestampType) {
        unpacker = new Unpacker(ROOMY);
        var builder = new BatchBuilder(compressed ? Compression.GZIP : Compression.NONE);
        for (int i = 0; i < records; i++) {
            builder.append(i, i == 0 && faults.contains(Fault.FIRST_RECORD_LACKS_A_NEEDED_KEY) ? null : TEXT, TEXT);
        }
        SentBytes sent = SentBytes.of(builder)
                .marked(faults.contains(Fault.MARKED_AS_CONTROL) ? SentBytes.CONTROL : 0)
                .claiming(records, faults.contains(Fault.CLAIMS_AN_EXTRA_OFFSET) ? records : records - 1)
                .baseOffset(faults.contains(Fault.BASE_OFFSET_IS_ONE) ? 1 : 0);
        sent = faults.contains(Fault.WRONG_CHECKSUM) ? sent.damaged() : sent;
        sent = faults.contains(Fault.SENT_TWICE) ? sent.twice() : sent;
        sent = faults.contains(Fault.A_STRAY_BYTE_FOLLOWS) ? sent.resized(sent.size() + 1) : sent;
        int maxBytes = faults.contains(Fault.OVER_THE_LIMIT) ? sent.size() - 1 : sent.size();

        expect(
                faults.isEmpty() ? NONE : Collections.min(faults).error,
                sent,
                new BatchRules(maxBytes, true, timestampType),
                "of several faults, the one that the contract lists first");
    }

    /** The checksum is made right again, as it would be by a producer with a bug. */
    @Property(tries = 50)
    void whicheverBitIsWrongABatchIsRefusedOrFitToRead(
            @ForAll @IntRange(min = 1, max = 3) int records, @ForAll TimestampType timestampType) {
        long[] timestamps = LongStream.range(10, 10 + records).toArray();
        var rules = new BatchRules(ROOMY, false, timestampType);
        for (int bit = 0; bit < SentBytes.at(timestamps).size() * Byte.SIZE; bit++) {
            SentBytes sent = SentBytes.at(timestamps).flipped(bit).sealed();
            String what = "bit " + bit % Byte.SIZE + " of byte " + bit / Byte.SIZE + " is wrong";
            if (errorFor(sent, rules, what) == NONE) {
                RecordBatch batch = admit(sent, rules);
                assertThat(batch.records().stream().map(LogRecord::offset).toList())
                        .as(
                                "%s, and the batch was admitted: its records must fill the offsets from 0 to its last",
                                what)
                        .isEqualTo(
                                LongStream.range(0, batch.nextOffset()).boxed().toList());
            }
        }
    }

    private RecordBatch admit(SentBytes sent, BatchRules rules) {
        return ProduceValidation.admit(sent.buffer(), rules, unpacker, NOW);
    }

    private ErrorCode errorFor(SentBytes sent, BatchRules rules, String what) {
        try {
            admit(sent, rules);
            return NONE;
        } catch (Refusal refusal) {
            assertThat(refusal.error()).as("%s: a refusal has an error", what).isNotEqualTo(NONE);
            return refusal.error();
        } catch (CorruptBatchException escaped) {
            throw new AssertionError(
                    "[" + what + "] A CorruptBatchException escaped. Anything but a Refusal stops the broker.",
                    escaped);
        }
    }

    private void expect(ErrorCode expected, SentBytes sent, BatchRules rules, String what) {
        assertThat(describe(errorFor(sent, rules, what))).as(what).isEqualTo(describe(expected));
    }

    private void expectTime(long expected, SentBytes sent, BatchRules rules, String why) {
        RecordBatch stored = RecordBatch.of(admit(sent, rules).buffer());
        assertThat(stored.maxTimestamp())
                .as("the batch's maxTimestamp: %s", why)
                .isEqualTo(expected);
        assertThat(stored.header().timestampType())
                .as("the batch says whose time it carries")
                .isEqualTo(rules.timestampType());
        assertThat(stored.hasValidChecksum())
                .as("the checksum is right after stamping")
                .isTrue();
    }

    private static String describe(ErrorCode error) {
        return error == NONE ? "admitted" : "refused as " + error.name();
    }

    private static BatchRules limitedTo(int maxBytes) {
        return new BatchRules(maxBytes, false, CREATE_TIME);
    }

    private static SentBytes compressedZeros(int count) {
        return SentBytes.of(new BatchBuilder(Compression.GZIP).append(10, TEXT, new byte[count]));
    }
}
