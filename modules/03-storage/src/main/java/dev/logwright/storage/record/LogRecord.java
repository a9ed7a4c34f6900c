package dev.logwright.storage.record;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of a partition. A null key or value is not the same as an empty one: a null value is a tombstone, which
 * tells compaction to forget the key.
 *
 * <p>The key and value of a record that was read from a batch are views into that batch, and keep all of it in memory.
 * To hold one for long, copy it with {@link #keyBytes} or {@link #valueBytes}.
 */
public record LogRecord(
        long offset,
        long timestamp,
        @Nullable ByteBuffer key,
        @Nullable ByteBuffer value,
        List<RecordHeader> headers) {

    /** A header can be two bytes on the wire and fifty times that in memory, so their number needs its own bound. */
    public static final int MAX_HEADERS = 65_536;

    public LogRecord {
        if (headers.size() > MAX_HEADERS) {
            throw new IllegalArgumentException(
                    "a record may have " + MAX_HEADERS + " headers, and this one has " + headers.size());
        }
        headers = List.copyOf(headers);
    }

    /** Makes a record with no headers, without copying the arrays. */
    public static LogRecord of(long offset, long timestamp, byte @Nullable [] key, byte @Nullable [] value) {
        return new LogRecord(offset, timestamp, Buffers.wrap(key), Buffers.wrap(value), List.of());
    }

    /** Returns a fresh view of the key, so reading it disturbs nobody. */
    @Override
    public @Nullable ByteBuffer key() {
        return Buffers.view(key);
    }

    /** Returns a fresh view of the value, so reading it disturbs nobody. */
    @Override
    public @Nullable ByteBuffer value() {
        return Buffers.view(value);
    }

    public boolean hasKey() {
        return key != null;
    }

    public boolean isTombstone() {
        return value == null;
    }

    /** Returns a copy of the key. */
    public byte @Nullable [] keyBytes() {
        return key == null ? null : Buffers.copy(key);
    }

    /** Returns a copy of the value. */
    public byte @Nullable [] valueBytes() {
        return value == null ? null : Buffers.copy(value);
    }

    LogRecord withTimestamp(long newTimestamp) {
        return new LogRecord(offset, newTimestamp, key, value, headers);
    }
}
