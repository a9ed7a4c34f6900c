package dev.logwright.broker.handler;

import dev.logwright.broker.Refusal;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.RecordBatch;
import java.nio.ByteBuffer;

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
        throw new UnsupportedOperationException("not written yet: ProduceValidation.admit");
    }

    // Add your own private fields and helper methods here.
}
