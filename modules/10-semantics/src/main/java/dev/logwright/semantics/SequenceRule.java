package dev.logwright.semantics;

import dev.logwright.broker.Refusal;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.wire.ErrorCode;
import java.util.OptionalLong;

/** Decides what becomes of a batch from a producer that the partition knows. */
final class SequenceRule {
    private SequenceRule() {}

    /**
     * Returns nothing if the batch is the next one, or its first base offset if it is in the log already. A batch from an
     * older epoch, or one that would leave a gap or overlap in the numbering, gets a {@link Refusal}.
     */
    static OptionalLong judge(ProducerState known, BatchHeader batch) {
        if (batch.producerEpoch() < known.epoch()) {
            throw new Refusal(
                    ErrorCode.INVALID_PRODUCER_EPOCH,
                    "producer " + batch.producerId() + " is in epoch " + known.epoch() + ", not "
                            + batch.producerEpoch());
        }
        boolean sameEpoch = batch.producerEpoch() == known.epoch();
        for (Written earlier : known.recent()) {
            if (sameEpoch
                    && earlier.firstSequence() == batch.baseSequence()
                    && earlier.lastSequence() == batch.lastSequence()) {
                return OptionalLong.of(earlier.baseOffset());
            }
        }
        int due = sameEpoch ? known.nextSequence() : 0;
        if (batch.baseSequence() != due) {
            throw new Refusal(
                    ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER,
                    "producer " + batch.producerId() + " sent number " + batch.baseSequence() + " when " + due
                            + " was due");
        }
        return OptionalLong.empty();
    }
}
