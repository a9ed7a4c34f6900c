package dev.logwright.semantics;

import dev.logwright.storage.record.BatchHeader;
import java.util.ArrayList;
import java.util.List;

/**
 * What one partition knows of one producer.
 *
 * @param epoch the producer raises it when it gives up on its numbering, and starts again from 0
 * @param nextSequence the number that its next record must have
 * @param recent its last batches in this epoch, oldest first
 * @param seenAt when this replica last appended one of them, by the wall clock
 */
record ProducerState(short epoch, int nextSequence, List<Written> recent, long seenAt) {
    /** As many as a Kafka producer may have in flight. */
    static final int REMEMBERED_BATCHES = 5;

    static ProducerState first(BatchHeader batch, long now) {
        return new ProducerState(batch.producerEpoch(), 0, List.of(), now).after(batch, now);
    }

    /** The batch is in the log, so it is not judged. In a compacted log its numbers need not even follow on. */
    ProducerState after(BatchHeader batch, long now) {
        var batches = new ArrayList<>(batch.producerEpoch() == epoch ? recent : List.of());
        batches.add(new Written(batch.baseSequence(), batch.lastSequence(), batch.baseOffset()));
        if (batches.size() > REMEMBERED_BATCHES) {
            batches.remove(0);
        }
        return new ProducerState(
                batch.producerEpoch(), batch.sequenceAt(batch.nextOffset()), List.copyOf(batches), now);
    }

    /** Takes back the batches from {@code offset} on. The first of those is then the one that is due. */
    ProducerState before(long offset) {
        List<Written> kept =
                recent.stream().filter(batch -> batch.baseOffset() < offset).toList();
        return kept.size() == recent.size()
                ? this
                : new ProducerState(epoch, recent.get(kept.size()).firstSequence(), kept, seenAt);
    }
}
