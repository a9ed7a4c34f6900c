package dev.logwright.storage.record;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Makes a batch, as a producer does. Its offsets count from 0, until a broker stamps it with its place in the log.
 * Records are copied as they are appended, and compressed by {@link #build}.
 */
public final class BatchBuilder {
    private final Compression compression;
    private final RecordWriter records = new RecordWriter(OptionalLong.empty());
    private int flags;
    private long producerId = -1;
    private short producerEpoch = -1;
    private int baseSequence = -1;

    public BatchBuilder(Compression compression) {
        this.compression = compression;
    }

    /** Names the sender and numbers the first record, so that a broker can tell a retry from a new batch. */
    public BatchBuilder producer(long id, short epoch, int firstSequence) {
        producerId = id;
        producerEpoch = epoch;
        baseSequence = firstSequence;
        return this;
    }

    public BatchBuilder transactional() {
        flags |= BatchHeader.TRANSACTIONAL;
        return this;
    }

    /** Makes room at once for this many more bytes of records, which saves copying them as the batch grows. */
    public BatchBuilder expecting(int recordBytes) {
        records.growTo(records.size() + recordBytes);
        return this;
    }

    BatchBuilder control() {
        flags |= BatchHeader.CONTROL;
        return this;
    }

    public BatchBuilder append(long timestamp, byte @Nullable [] key, byte @Nullable [] value) {
        return append(timestamp, key, value, List.of());
    }

    public BatchBuilder append(
            long timestamp, byte @Nullable [] key, byte @Nullable [] value, List<RecordHeader> headers) {
        records.add(next(timestamp, key, value, headers), 0);
        return this;
    }

    public int recordCount() {
        return records.count();
    }

    /** Returns the batch's exact size before compression, which can add a little to records that do not shrink. */
    public int sizeInBytes() {
        return records.size();
    }

    /** Returns what {@link #sizeInBytes} would be after appending this record. */
    public int sizeWith(long timestamp, byte @Nullable [] key, byte @Nullable [] value, List<RecordHeader> headers) {
        return records.sizeWith(next(timestamp, key, value, headers), 0);
    }

    /**
     * Returns a batch of the records so far, in a buffer of its own.
     *
     * @throws IllegalStateException if there are none
     */
    public RecordBatch build() {
        if (records.count() == 0) {
            throw new IllegalStateException("a new batch needs at least one record");
        }
        ByteBuffer bytes = records.toBatchBytes(compression);
        var header = new BatchHeader(
                /* baseOffset= */ 0,
                bytes.remaining(),
                /* leaderEpoch= */ -1,
                /* checksum= */ 0,
                (short) (flags | compression.id()),
                /* lastOffsetDelta= */ records.count() - 1,
                records.baseTimestamp(),
                records.maxTimestamp(),
                producerId,
                producerEpoch,
                baseSequence,
                records.count());
        return RecordBatch.assemble(header, bytes);
    }

    private LogRecord next(long timestamp, byte @Nullable [] key, byte @Nullable [] value, List<RecordHeader> headers) {
        return new LogRecord(records.count(), timestamp, Buffers.wrap(key), Buffers.wrap(value), headers);
    }
}
