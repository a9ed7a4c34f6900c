package dev.logwright.clients.internal.producer;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;

/**
 * The producer's buffer. It gathers each partition's records into batches, says when a batch has waited long enough,
 * and keeps count of the memory that undelivered records hold. It does no I/O and reads no clock.
 *
 * @param <R> a record, which it never looks into
 */
final class Accumulator<R> {
    private final long capacity;
    private final int batchSize;
    private final long lingerMillis;

    // Add your own private fields and helper methods here.

    Accumulator(long capacity, int batchSize, long lingerMillis) {
        this.capacity = capacity;
        this.batchSize = batchSize;
        this.lingerMillis = lingerMillis;
    }

    /**
     * Sets memory aside, if that keeps the total within the capacity. If not, it sets none aside, returns false, and
     * does what {@link #flush} does: batches would wait in vain for records that cannot get in.
     */
    boolean reserve(long bytes) {
        throw new UnsupportedOperationException("not written yet: Accumulator.reserve");
    }

    /** Gives back memory that was reserved. Nothing else does: a batch that has been taken may have to be sent again. */
    void release(long bytes) {
        throw new UnsupportedOperationException("not written yet: Accumulator.release");
    }

    /**
     * Adds a record to its partition's newest batch, or starts another if there is none or the record would take it over
     * the batch size. The first record of a batch goes in whatever its size.
     */
    void append(TopicPartition partition, R record, int size, long now) {
        throw new UnsupportedOperationException("not written yet: Accumulator.append");
    }

    /** Ends the lingering of every batch that exists now. They still take records until they are taken themselves. */
    void flush() {
        throw new UnsupportedOperationException("not written yet: Accumulator.flush");
    }

    /**
     * Returns when the partition's oldest batch is ready, or {@code Long.MAX_VALUE} if it has none. That is the time of
     * its first record plus the linger, or without the linger if it has reached the batch size, has another batch
     * behind it, or has been flushed.
     */
    long readyAt(TopicPartition partition) {
        throw new UnsupportedOperationException("not written yet: Accumulator.readyAt");
    }

    /** Removes the partition's oldest batch, ready or not, and returns its records in order: none, if it has no batch. */
    List<R> take(TopicPartition partition) {
        throw new UnsupportedOperationException("not written yet: Accumulator.take");
    }
}
