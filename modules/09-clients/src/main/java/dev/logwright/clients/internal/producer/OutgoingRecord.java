package dev.logwright.clients.internal.producer;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.BatchHeader;
import org.jspecify.annotations.Nullable;

/**
 * A serialized record. The arrays are the producer's from now on.
 *
 * @param partition null to let the producer choose
 */
@SuppressWarnings("ArrayRecordComponent") // It is handed on, and never compared.
public record OutgoingRecord(
        String topic, @Nullable Integer partition, byte @Nullable [] key, byte @Nullable [] value) {
    /** The most that the first record of a batch adds to its key and value: three lengths and four single bytes. */
    private static final int FRAMING_BYTES = 3 * 5 + 4;

    /** An allowance for the futures that track a record, without which tiny records could fill the heap. */
    private static final int BOOKKEEPING_BYTES = 256;

    /** What the record counts for against {@code buffer.memory}. */
    public long memory() {
        return payloadBytes() + BOOKKEEPING_BYTES;
    }

    /** What is being attempted, in words that follow "Could not". */
    public String action() {
        return "send to " + (partition == null ? "'" + topic + "'" : new TopicPartition(topic, partition));
    }

    /** An upper bound on the size of a batch that holds only this record, before compression. */
    long sizeAlone() {
        return BatchHeader.SIZE + FRAMING_BYTES + payloadBytes();
    }

    long payloadBytes() {
        return (key == null ? 0L : key.length) + (value == null ? 0L : value.length);
    }
}
