package dev.logwright.storage.record;

import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a batch's records in order, without copying keys or values, and decompresses only as far as it has read. Close
 * it: a codec may hold memory outside the heap.
 *
 * <p>It throws {@link CorruptBatchException} unless there are exactly as many records as the header says, with offsets
 * that rise and stay within the header's range. Gaps are allowed, since compaction leaves them.
 */
public final class RecordReader implements Iterator<LogRecord>, AutoCloseable {
    private final BatchHeader header;
    private final ByteBuffer body;
    private final @Nullable Decompressor decompressor;
    private int recordsRead;
    private long previousDelta = -1;

    RecordReader(BatchHeader header, ByteBuffer body, int decompressionLimit) {
        if (header.recordCount() < 0 || header.lastOffsetDelta() < 0) {
            throw CorruptBatchException.invalid("a batch cannot have " + header.recordCount()
                    + " records and the last offset delta " + header.lastOffsetDelta());
        }
        this.header = header;
        this.body = body;
        Compression codec = header.compression();
        boolean plain = codec == Compression.NONE || !body.hasRemaining();
        decompressor = plain ? null : new Decompressor(codec, body, decompressionLimit);
    }

    @Override
    public boolean hasNext() {
        boolean expected = recordsRead < header.recordCount();
        boolean found = decompressor == null ? body.hasRemaining() : decompressor.hasMore();
        if (expected != found) {
            throw CorruptBatchException.invalid("a batch claims " + header.recordCount() + " records, but "
                    + (found ? "more bytes follow them" : "holds " + recordsRead));
        }
        return found;
    }

    @Override
    public LogRecord next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        ByteBuffer in = decompressor == null ? body : decompressor.atNextRecord();
        LogRecord record = RecordEncoding.read(in, header.baseOffset(), header.baseTimestamp());
        long delta = record.offset() - header.baseOffset();
        if (delta <= previousDelta || delta > header.lastOffsetDelta()) {
            throw CorruptBatchException.invalid("record " + recordsRead + " of a batch has the offset delta " + delta
                    + ", which must be above " + previousDelta + " and at most " + header.lastOffsetDelta());
        }
        previousDelta = delta;
        recordsRead++;
        boolean brokersTime = header.timestampType() == TimestampType.LOG_APPEND_TIME;
        return brokersTime ? record.withTimestamp(header.maxTimestamp()) : record;
    }

    /** Returns how many bytes have come out of the codec so far: none, if the batch is not compressed. */
    public long bytesDecompressed() {
        return decompressor == null ? 0 : decompressor.total();
    }

    @Override
    public void close() {
        if (decompressor != null) {
            decompressor.close();
        }
    }
}
