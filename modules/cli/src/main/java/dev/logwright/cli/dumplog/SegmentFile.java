package dev.logwright.cli.dumplog;

import static java.nio.file.StandardOpenOption.READ;

import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.RecordBatch;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A {@code .log} file, open for reading one batch at a time. What a broker appends after it is opened is ignored. */
final class SegmentFile implements Closeable {
    /** A damaged length can claim gigabytes, so past this size a batch is mapped, and takes no room on the heap. */
    private static final int LARGEST_COPIED = 4 * 1024 * 1024;

    private final Path path;
    private final FileChannel channel;
    private final long size;

    SegmentFile(Path path) throws IOException {
        this.path = path;
        channel = FileChannel.open(path, READ);
        size = channel.size();
    }

    long size() {
        return size;
    }

    /**
     * Reads the header of the batch that begins at a position.
     *
     * @throws CorruptBatchException if none does, or if the file ends inside it
     */
    BatchHeader headerAt(long position) throws IOException {
        long left = size - position;
        BatchHeader header = BatchHeader.read(bytesAt(position, (int) Math.min(left, BatchHeader.SIZE)));
        if (header.sizeInBytes() > left) {
            throw CorruptBatchException.damaged(
                    "a batch of " + header.sizeInBytes() + " bytes is cut off by the end of the file");
        }
        return header;
    }

    RecordBatch batchAt(long position) throws IOException {
        return RecordBatch.of(bytesAt(position, headerAt(position).sizeInBytes()));
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private ByteBuffer bytesAt(long position, int count) throws IOException {
        if (count > LARGEST_COPIED) {
            return channel.map(FileChannel.MapMode.READ_ONLY, position, count);
        }
        ByteBuffer bytes = ByteBuffer.allocate(count);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, position + bytes.position()) < 0) {
                throw new EOFException(path + " shrank while it was being read");
            }
        }
        return bytes.flip();
    }
}
