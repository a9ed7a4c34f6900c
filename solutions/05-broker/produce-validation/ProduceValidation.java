package dev.logwright.broker.handler;

import dev.logwright.broker.Refusal;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TimestampType;
import dev.logwright.wire.ErrorCode;
import java.nio.ByteBuffer;
import java.util.LongSummaryStatistics;

/** The last look at a batch before it is stored. Whatever passes is served to every consumer, byte for byte. */
final class ProduceValidation {
    private ProduceValidation() {}

    /**
     * Checks what a producer sent for one partition, and returns it as a batch, with its time stamped in place: {@code
     * now} if the topic uses log-append time, and otherwise its records' greatest timestamp, whatever its header said.
     *
     * @param unpacker reads the records of every batch whose header passes, once: it charges for each reading
     * @throws Refusal for the first of these that applies:
     *     <ol>
     *       <li>{@code MESSAGE_TOO_LARGE}: there are more bytes than the rules allow.
     *       <li>{@code INVALID_RECORD}: there are no bytes, or more than one whole batch.
     *       <li>{@code CORRUPT_MESSAGE}: the bytes are not exactly one batch, or its checksum is wrong.
     *       <li>{@code INVALID_RECORD}: the base offset is not 0; the record count is not both positive and one more
     *           than the last offset delta; or the batch has a mark that only a broker may set (control, delete horizon,
     *           log-append time).
     *       <li>{@code INVALID_RECORD}: a record has no key, and the rules need one.
     *     </ol>
     *     A {@link CorruptBatchException}, wherever it is met, is refused by its kind: {@code DAMAGED} as {@code
     *     CORRUPT_MESSAGE}, {@code INVALID} as {@code INVALID_RECORD}, {@code TOO_LARGE} as {@code MESSAGE_TOO_LARGE}.
     */
    static RecordBatch admit(ByteBuffer sent, BatchRules rules, Unpacker unpacker, long now) {
        if (sent.remaining() > rules.maxBytes()) {
            throw new Refusal(
                    ErrorCode.MESSAGE_TOO_LARGE,
                    "a batch of " + sent.remaining() + " bytes is over max.message.bytes (" + rules.maxBytes() + ")");
        }
        try {
            require(sent.hasRemaining() && RecordBatch.split(sent).size() <= 1, "send one batch for each partition");
            RecordBatch batch = RecordBatch.of(sent);
            batch.verifyChecksum();
            checkHeader(batch.header());

            var timestamps = new LongSummaryStatistics();
            unpacker.forEachRecord(batch, record -> {
                require(record.hasKey() || !rules.needsKeys(), "a record in a compacted topic needs a key");
                timestamps.accept(record.timestamp());
            });
            if (rules.timestampType() == TimestampType.LOG_APPEND_TIME) {
                batch.stampLogAppendTime(now);
            } else {
                batch.stampMaxTimestamp(timestamps.getMax());
            }
            return batch;
        } catch (CorruptBatchException e) {
            throw new Refusal(errorFor(e.kind()), String.valueOf(e.getMessage()));
        }
    }

    private static void checkHeader(BatchHeader header) {
        require(header.baseOffset() == 0, "a batch must be sent with base offset 0; the broker chooses the real one");
        require(
                header.recordCount() > 0 && header.recordCount() - 1 == header.lastOffsetDelta(),
                "a batch must have records, and one offset for each");
        require(!header.isControl(), "only a broker may write a control batch");
        require(header.deleteHorizon().isEmpty(), "only a broker may set a delete horizon");
        require(header.timestampType() == TimestampType.CREATE_TIME, "only a broker may stamp log-append time");
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new Refusal(ErrorCode.INVALID_RECORD, rule);
        }
    }

    /** A producer sends a corrupt batch again, so that code must never be used for one that would fail again. */
    private static ErrorCode errorFor(CorruptBatchException.Kind kind) {
        return switch (kind) {
            case DAMAGED -> ErrorCode.CORRUPT_MESSAGE;
            case INVALID -> ErrorCode.INVALID_RECORD;
            case TOO_LARGE -> ErrorCode.MESSAGE_TOO_LARGE;
        };
    }
}
