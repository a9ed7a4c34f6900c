package dev.logwright.storage.record;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A note that an application attaches to one record, such as a trace id. Keys may repeat, and order is kept. */
public record RecordHeader(String key, @Nullable ByteBuffer value) {
    public static RecordHeader of(String key, byte @Nullable [] value) {
        return new RecordHeader(key, Buffers.wrap(value));
    }

    /** Returns a fresh view of the value, so reading it disturbs nobody. */
    @Override
    public @Nullable ByteBuffer value() {
        return Buffers.view(value);
    }

    /** Returns a copy of the value. */
    public byte @Nullable [] valueBytes() {
        return value == null ? null : Buffers.copy(value);
    }
}
