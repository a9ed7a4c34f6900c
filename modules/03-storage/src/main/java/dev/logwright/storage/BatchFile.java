package dev.logwright.storage;

import dev.logwright.runtime.DiskFile;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.RecordBatch;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * Reads the batches in a file through a small window, so that a walk over many small ones takes few reads, and a length
 * that is garbage never decides how much memory to take.
 */
final class BatchFile implements BatchSource {
    private static final int SMALLEST_READ = 8 * 1024;
    private static final int LARGEST_READ = 64 * 1024;

    /** A batch's checksum covers its bytes from this one on. */
    private static final int CHECKED_FROM = 21;

    /** Looks at one batch of a walk. */
    interface Visitor {
        /** Returns whether to go on past this batch. */
        boolean passes(int position, BatchHeader header) throws IOException;
    }

    private final Path path;
    private final DiskFile file;
    private final int size;
    private ByteBuffer window = ByteBuffer.allocate(0);
    private int windowStart;

    /** Sees the file's first {@code size} bytes. */
    BatchFile(Path path, DiskFile file, int size) {
        this.path = path;
        this.file = file;
        this.size = size;
    }

    static BatchFile whole(Path path, DiskFile file) throws IOException {
        return new BatchFile(path, file, (int) Math.min(file.size(), Integer.MAX_VALUE));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Optional<BatchHeader> headerAt(int position) throws IOException {
        if (position < 0 || size - position < BatchHeader.SIZE) {
            return Optional.empty();
        }
        try {
            return Optional.of(BatchHeader.read(bytesAt(position, BatchHeader.SIZE)));
        } catch (CorruptBatchException notAHeader) {
            return Optional.empty();
        }
    }

    @Override
    public boolean checksumMatches(int position, BatchHeader header) throws IOException {
        if (header.sizeInBytes() > size - position) {
            throw new EOFException(path + " ends inside the batch at byte " + position);
        }
        var crc = new CRC32C();
        int end = position + header.sizeInBytes();
        for (int at = position + CHECKED_FROM; at < end; ) {
            int length = Math.min(LARGEST_READ, end - at);
            crc.update(bytesAt(at, length));
            at += length;
        }
        return (int) crc.getValue() == header.checksum();
    }

    /**
     * Walks over bytes that are known to be good, so that any flaw is damage. Returns the position of the first batch
     * that the visitor does not pass, or else the size.
     */
    int walk(SegmentSummary segment, int from, Visitor visitor) throws IOException {
        long leastOffset = segment.baseOffset();
        int position = from;
        while (position != size) {
            BatchHeader header = headerAt(position).orElse(null);
            if (header == null || header.sizeInBytes() > size - position) {
                throw damage(position, "no whole batch begins there");
            }
            if (header.baseOffset() < leastOffset || header.lastOffset() >= segment.nextOffset()) {
                throw damage(position, "a batch with the offset " + header.baseOffset() + " does not belong there");
            }
            if (!visitor.passes(position, header)) {
                break;
            }
            leastOffset = header.nextOffset();
            position += header.sizeInBytes();
        }
        return position;
    }

    void verify(int position, BatchHeader header) throws IOException {
        if (!checksumMatches(position, header)) {
            throw damage(position, "the batch at offset " + header.baseOffset() + " does not match its checksum");
        }
    }

    /** Reads a whole batch, once its checksum has shown that its length can be believed. */
    RecordBatch read(int position, BatchHeader header) throws IOException {
        verify(position, header);
        ByteBuffer bytes = ByteBuffer.allocate(header.sizeInBytes());
        if (header.sizeInBytes() <= LARGEST_READ) {
            bytes.put(bytesAt(position, header.sizeInBytes()));
        } else {
            file.read(bytes, position);
        }
        return RecordBatch.of(bytes.flip());
    }

    private ByteBuffer bytesAt(int position, int length) throws IOException {
        if (position < windowStart || position + length > windowStart + window.limit()) {
            int wanted = Math.min(Math.max(SMALLEST_READ, length), size - position);
            window = wanted > window.capacity()
                    ? ByteBuffer.allocate(wanted)
                    : window.clear().limit(wanted);
            windowStart = position;
            file.read(window, position);
        }
        return window.slice(position - windowStart, length);
    }

    private DamageException damage(int position, String problem) {
        return new DamageException(path, "is damaged at byte " + position + ": " + problem);
    }
}
