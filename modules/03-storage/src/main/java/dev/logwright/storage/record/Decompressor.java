package dev.logwright.storage.record;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/**
 * Decompresses a batch's records one chunk at a time. A few kilobytes can claim to hold gigabytes, or really hold them,
 * so a chunk grows only as bytes come out of the codec, and it all stops at a limit.
 */
final class Decompressor implements AutoCloseable {
    private static final int SMALLEST_CHUNK = 1024;
    private static final int USUAL_CHUNK = 64 * 1024;
    private static final int LONGEST_VARINT = 5;

    private final Compression codec;
    private final InputStream source;
    private final int limit;
    private final int chunkSize;
    private ByteBuffer chunk = ByteBuffer.allocate(0);
    private long total;
    private boolean ended;

    Decompressor(Compression codec, ByteBuffer compressed, int limit) {
        this.codec = codec;
        this.limit = limit;
        chunkSize = (int) Math.min(USUAL_CHUNK, SMALLEST_CHUNK + 4L * compressed.remaining());
        try {
            source = codec.decompress(compressed, limit);
        } catch (IOException e) {
            throw undecodable(e);
        }
    }

    boolean hasMore() {
        fill(1);
        return chunk.hasRemaining();
    }

    /** Returns a buffer positioned at the next record, which holds all of it unless the record is malformed. */
    ByteBuffer atNextRecord() {
        fill(LONGEST_VARINT);
        fill(peekRecordSize());
        return chunk;
    }

    long total() {
        return total;
    }

    @Override
    public void close() {
        try {
            source.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long peekRecordSize() {
        int start = chunk.position();
        try {
            long length = Varints.readInt(chunk);
            return chunk.position() - start + length;
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            return 0; // whoever reads the record meets the same fault, and reports it
        } finally {
            chunk.position(start);
        }
    }

    /** Each chunk is a new array, because the records already handed out are views into the old one. */
    private void fill(long wanted) {
        while (chunk.remaining() < wanted && !ended) {
            int kept = chunk.remaining();
            long growth = Math.max(chunkSize, Math.min(kept, wanted - kept));
            // Ask for one byte past the limit, to tell reaching it from passing it.
            int count = (int) Math.min(growth, limit - total + 1);
            var next = new byte[kept + count];
            chunk.get(next, 0, kept);
            int got = read(next, kept, count);
            total += got;
            if (total > limit) {
                throw CorruptBatchException.tooLarge("a batch decompresses to", limit);
            }
            ended = got < count;
            chunk = ByteBuffer.wrap(next, 0, kept + got);
        }
    }

    private int read(byte[] target, int offset, int count) {
        try {
            return source.readNBytes(target, offset, count);
        } catch (IOException e) {
            throw undecodable(e);
        }
    }

    private CorruptBatchException undecodable(IOException cause) {
        String reason = cause.getMessage() == null ? "it ends too soon" : cause.getMessage();
        return CorruptBatchException.invalid("a batch is not valid " + codec.label() + ": " + reason);
    }
}
