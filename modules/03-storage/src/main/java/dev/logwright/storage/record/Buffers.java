package dev.logwright.storage.record;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Conversions of what remains in a buffer. None moves its position. */
final class Buffers {
    private Buffers() {}

    static @Nullable ByteBuffer wrap(byte @Nullable [] bytes) {
        return bytes == null ? null : ByteBuffer.wrap(bytes);
    }

    static @Nullable ByteBuffer view(@Nullable ByteBuffer bytes) {
        return bytes == null ? null : bytes.slice();
    }

    static byte[] copy(ByteBuffer bytes) {
        var copy = new byte[bytes.remaining()];
        bytes.get(bytes.position(), copy);
        return copy;
    }

    /** The compression libraries want arrays, which direct and read-only buffers do not give out. */
    static ByteBuffer withArray(ByteBuffer bytes) {
        return bytes.hasArray() ? bytes.slice() : ByteBuffer.wrap(copy(bytes));
    }

    static InputStream stream(ByteBuffer bytes) {
        ByteBuffer source = withArray(bytes);
        return new ByteArrayInputStream(source.array(), source.arrayOffset(), source.remaining());
    }
}
