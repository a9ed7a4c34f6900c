package dev.logwright.runtime;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A run of bytes to send: either in memory, or still in a file. A log answers a read with a {@link FileRegion}, and
 * that goes into the response unread, so a large one can travel from file to socket without being copied.
 */
public sealed interface Chunk permits Chunk.Bytes, FileRegion {
    /** No bytes at all. */
    Chunk EMPTY = of(ByteBuffer.allocate(0));

    /** Wraps what remains of {@code buffer}, without copying it. */
    static Chunk of(ByteBuffer buffer) {
        return new Bytes(buffer);
    }

    int size();

    /** Says that the bytes are needed no more. Whoever holds a chunk last calls this, whether or not it was sent. */
    void release();

    /** Returns the bytes in memory, reading them if need be, and releases the chunk. */
    default ByteBuffer take() throws IOException {
        try {
            return this instanceof FileRegion region ? region.read() : ((Bytes) this).buffer();
        } finally {
            release();
        }
    }

    /** Bytes in memory. */
    record Bytes(ByteBuffer buffer) implements Chunk {
        public Bytes {
            buffer = buffer.slice();
        }

        /** Returns the same bytes with a position of their own. */
        @Override
        public ByteBuffer buffer() {
            return buffer.duplicate();
        }

        @Override
        public int size() {
            return buffer.remaining();
        }

        @Override
        public void release() {}
    }
}
