package dev.logwright.storage.record;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.OptionalLong;

/** Gathers encoded records behind a space left for the header, and keeps the tallies that the header will need. */
final class RecordWriter {
    private static final int FIRST_CAPACITY = 512;

    private ByteBuffer bytes = ByteBuffer.allocate(FIRST_CAPACITY).position(BatchHeader.SIZE);
    private OptionalLong baseTimestamp;
    private long maxTimestamp = BatchHeader.NO_TIMESTAMP;
    private int count;

    /** If {@code baseTimestamp} is empty, the first record's timestamp becomes the base. */
    RecordWriter(OptionalLong baseTimestamp) {
        this.baseTimestamp = baseTimestamp;
    }

    void add(LogRecord record, long baseOffset) {
        growTo(sizeWith(record, baseOffset));
        if (baseTimestamp.isEmpty()) {
            baseTimestamp = OptionalLong.of(record.timestamp());
        }
        RecordEncoding.write(bytes, record, baseOffset, baseTimestamp());
        maxTimestamp = Math.max(maxTimestamp, record.timestamp());
        count++;
    }

    void growTo(int capacity) {
        if (capacity > bytes.capacity()) {
            bytes = ByteBuffer.allocate(Math.max(capacity, 2 * bytes.capacity()))
                    .put(bytes.flip());
        }
    }

    int size() {
        return bytes.position();
    }

    int sizeWith(LogRecord record, long baseOffset) {
        int recordSize = RecordEncoding.sizeOf(record, baseOffset, baseTimestamp.orElse(record.timestamp()));
        return Math.addExact(size(), recordSize);
    }

    int count() {
        return count;
    }

    long baseTimestamp() {
        return baseTimestamp.orElse(BatchHeader.NO_TIMESTAMP);
    }

    long maxTimestamp() {
        return maxTimestamp;
    }

    /** Returns a new buffer that holds 61 blank bytes, and then the records. */
    ByteBuffer toBatchBytes(Compression codec) {
        if (codec == Compression.NONE) {
            return ByteBuffer.wrap(Buffers.copy(bytes.slice(0, size())));
        }
        var batch = new ByteArrayOutputStream(BatchHeader.SIZE + size() / 2);
        batch.writeBytes(new byte[BatchHeader.SIZE]);
        try (OutputStream out = codec.compress(batch)) {
            out.write(bytes.array(), bytes.arrayOffset() + BatchHeader.SIZE, size() - BatchHeader.SIZE);
        } catch (IOException e) {
            throw new UncheckedIOException("could not compress a batch with " + codec.label(), e);
        }
        return ByteBuffer.wrap(batch.toByteArray());
    }
}
