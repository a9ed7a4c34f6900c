package dev.logwright.semantics.partition;

import dev.logwright.storage.record.BatchHeader;
import java.util.ArrayList;
import java.util.List;

/**
 * What one partition knows of one producer.
 *
 * @param epoch raised when the producer gives up on its numbering, or is replaced. Numbers then start again from 0
 * @param nextSequence the number that its next record must have, or {@link #ANY_SEQUENCE}
 * @param recent its last batches in this epoch, oldest first
 * @param seenAt when this replica last appended anything of its, by the wall clock
 */
record ProducerState(short epoch, int nextSequence, List<Written> recent, Marked lastMarker, long seenAt) {
    /** A stranger may start at any number, as in Kafka: it may have been idle for long enough to be forgotten. */
    static final int ANY_SEQUENCE = -1;

    /** As many as a Kafka producer may have in flight. */
    static final int REMEMBERED_BATCHES = 5;

    static ProducerState stranger(short epoch) {
        return new ProducerState(epoch, ANY_SEQUENCE, List.of(), Marked.NEVER, 0);
    }

    /** The batch is in the log, so it is not judged. In a compacted log its numbers need not even follow on. */
    ProducerState after(BatchHeader batch, long now) {
        ProducerState state = inEpoch(batch.producerEpoch(), now);
        if (batch.baseSequence() < 0 || recent.stream().anyMatch(known -> known.baseOffset() == batch.baseOffset())) {
            return state;
        }
        var batches = new ArrayList<>(state.recent);
        batches.add(new Written(batch.baseSequence(), batch.lastSequence(), batch.baseOffset()));
        if (batches.size() > REMEMBERED_BATCHES) {
            batches.remove(0);
        }
        return new ProducerState(
                state.epoch, batch.sequenceAt(batch.nextOffset()), List.copyOf(batches), lastMarker, now);
    }

    ProducerState afterMarker(short markersEpoch, Marked marker, long now) {
        ProducerState state = inEpoch(markersEpoch, now);
        return new ProducerState(state.epoch, state.nextSequence, state.recent, marker, now);
    }

    /** Takes back the batches from {@code offset} on. The first of those is then the one that is due. */
    ProducerState before(long offset) {
        List<Written> kept =
                recent.stream().filter(batch -> batch.baseOffset() < offset).toList();
        int due = kept.size() == recent.size()
                ? nextSequence
                : recent.get(kept.size()).firstSequence();
        return new ProducerState(epoch, due, kept, lastMarker.offset() < offset ? lastMarker : Marked.NEVER, seenAt);
    }

    private ProducerState inEpoch(short seen, long now) {
        return seen == epoch
                ? new ProducerState(epoch, nextSequence, recent, lastMarker, now)
                : new ProducerState(seen, 0, List.of(), lastMarker, now);
    }
}
