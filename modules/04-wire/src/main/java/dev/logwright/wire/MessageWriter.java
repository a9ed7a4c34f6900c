package dev.logwright.wire;

import dev.logwright.runtime.Chunk;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A frame being encoded, as a list of chunks: runs of small fields, and between them the records, which stay where they
 * are. A full buffer is not copied into a larger one; it becomes a chunk, and the next field starts another.
 */
final class MessageWriter {
    private static final int FIRST_BUFFER_BYTES = 256;
    private static final int LARGEST_BUFFER_BYTES = 64 * 1024;
    private static final int LONGEST_LENGTH_BYTES = 5;

    /** Below this, copying the bytes costs less than sending one more chunk. */
    private static final int SMALL_RECORDS_BYTES = 1024;

    private final List<Chunk> chunks = new ArrayList<>();
    private final ByteBuffer first = ByteBuffer.allocate(FIRST_BUFFER_BYTES);

    /** The frame's size comes first but is known last, so a gap is left for it. */
    private ByteBuffer buffer = first.position(Integer.BYTES);

    /** Where the part of the buffer starts that is not yet in a chunk. */
    private int start;

    /** Returns the buffer to write to next, with room for at least {@code count} bytes. */
    ByteBuffer room(int count) {
        if (buffer.remaining() < count) {
            endChunk();
            buffer = ByteBuffer.allocate(Math.max(count, Math.min(2 * buffer.capacity(), LARGEST_BUFFER_BYTES)));
            start = 0;
        }
        return buffer;
    }

    /** Returns a buffer with room for a string, or for a request header with that string as its client id. */
    ByteBuffer roomFor(@Nullable String text) {
        // The key, the version, the correlation id, the string's length and the count of tagged fields take 11 bytes.
        // No char takes more than 3 in UTF-8.
        int restOfHeader = 11;
        return room(restOfHeader + (text == null ? 0 : 3 * Math.min(text.length(), Short.MAX_VALUE)));
    }

    void writeLength(int length, boolean compact) {
        Primitives.writeLength(room(LONGEST_LENGTH_BYTES), length, compact);
    }

    void attach(Chunk records) {
        if (records instanceof Chunk.Bytes bytes && bytes.size() < SMALL_RECORDS_BYTES) {
            room(bytes.size()).put(bytes.buffer());
        } else {
            endChunk();
            chunks.add(records);
        }
    }

    /** Fills in the size, and returns the whole frame. */
    List<Chunk> finish() {
        endChunk();
        long size = -Integer.BYTES;
        for (Chunk chunk : chunks) {
            size += chunk.size();
        }
        if (size > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a frame cannot hold " + size + " bytes");
        }
        first.putInt(0, (int) size);
        return chunks;
    }

    private void endChunk() {
        if (buffer.position() > start) {
            chunks.add(Chunk.of(buffer.slice(start, buffer.position() - start)));
            start = buffer.position();
        }
    }
}
