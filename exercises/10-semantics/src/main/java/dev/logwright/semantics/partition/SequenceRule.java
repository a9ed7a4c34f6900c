package dev.logwright.semantics.partition;

import dev.logwright.broker.Refusal;
import dev.logwright.storage.record.BatchHeader;
import java.util.OptionalLong;

/** Decides what becomes of a numbered batch. */
final class SequenceRule {
    private SequenceRule() {}

    /**
     * Returns nothing if the batch is the next one, or its first base offset if it is in the log already. One that would
     * leave a gap or an overlap in the numbering gets a {@link Refusal} with {@code OUT_OF_ORDER_SEQUENCE_NUMBER}.
     *
     * @param batch from the producer's known epoch, or a later one
     */
    static OptionalLong judge(ProducerState known, BatchHeader batch) {
        throw new UnsupportedOperationException("not written yet: SequenceRule.judge");
    }
}
