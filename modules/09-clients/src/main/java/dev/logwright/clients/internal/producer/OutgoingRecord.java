package dev.logwright.clients.internal.producer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordHeader;
import dev.logwright.storage.record.Varints;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A serialized record. The arrays are the producer's from now on.
 *
 * @param partition null to let the producer choose
 * @param timestamp null for the time at which the producer accepts it
 */
@SuppressWarnings("ArrayRecordComponent") // It is handed on, and never compared.
public record OutgoingRecord(
        String topic,
        @Nullable Integer partition,
        @Nullable Long timestamp,
        byte @Nullable [] key,
        byte @Nullable [] value,
        List<RecordHeader> headers) {
    /** The most that the first record of a batch adds to its payload: three lengths and four single bytes. */
    private static final int FRAMING_BYTES = 3 * 5 + 4;

    /** An allowance for the futures that track a record, without which tiny records could fill the heap. */
    private static final int BOOKKEEPING_BYTES = 256;

    public OutgoingRecord(String topic, @Nullable Integer partition, byte @Nullable [] key, byte @Nullable [] value) {
        this(topic, partition, null, key, value, List.of());
    }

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

    /**
     * What the record adds to a batch, or a few bytes more. Its offset and time are stored as distances from the first
     * record's, which is not known yet: three bytes hold a million records or a quarter of an hour, and ten any time.
     */
    int sizeInBatch() {
        int attributesOffsetAndTime = 1 + 3 + (timestamp == null ? 3 : 10);
        int lengths = Varints.sizeOfInt(length(key)) + Varints.sizeOfInt(length(value));
        int body = attributesOffsetAndTime + lengths + Varints.sizeOfInt(headers.size()) + (int) payloadBytes();
        return Varints.sizeOfInt(body) + body;
    }

    /** The key, the value, and the headers with their lengths. */
    long payloadBytes() {
        long bytes = (long) length(key) + length(value);
        for (RecordHeader header : headers) {
            ByteBuffer text = header.value();
            int keyLength = header.key().getBytes(UTF_8).length;
            int valueLength = text == null ? 0 : text.remaining();
            bytes += (long) Varints.sizeOfInt(keyLength) + keyLength + Varints.sizeOfInt(valueLength) + valueLength;
        }
        return bytes;
    }

    private static int length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
