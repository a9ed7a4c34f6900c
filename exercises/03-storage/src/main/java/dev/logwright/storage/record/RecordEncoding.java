package dev.logwright.storage.record;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/**
 * Turns one record into bytes, and back.
 *
 * <pre>
 * length           varint    of all that follows
 * attributes       1 byte    unused: written as 0, ignored when read
 * timestamp delta  varlong   timestamp - the batch's base timestamp; may be negative
 * offset delta     varint    offset - the batch's base offset
 * key              bytes
 * value            bytes
 * header count     varint    from 0 to LogRecord.MAX_HEADERS; then, for each header:
 *   key            bytes     UTF-8, never null
 *   value          bytes
 * </pre>
 *
 * "Bytes" are a varint length and then that many bytes; the length -1 stands for null. All the numbers are signed
 * {@link Varints}.
 */
public final class RecordEncoding {
    private RecordEncoding() {}

    /** Returns exactly how many bytes {@link #write} would write, the length field included. */
    public static int sizeOf(LogRecord record, long baseOffset, long baseTimestamp) {
        throw new UnsupportedOperationException("not written yet: RecordEncoding.sizeOf");
    }

    /** Writes a record at the position of {@code out}, which has room for it, and moves the position past it. */
    public static void write(ByteBuffer out, LogRecord record, long baseOffset, long baseTimestamp) {
        throw new UnsupportedOperationException("not written yet: RecordEncoding.write");
    }

    /**
     * Reads the record at the position of {@code in}, and moves the position past it. Its key and values may be views
     * into {@code in}.
     *
     * @throws CorruptBatchException of kind {@code INVALID} if the bytes break the layout, or if the fields do not fill
     *     the record's length exactly
     */
    public static LogRecord read(ByteBuffer in, long baseOffset, long baseTimestamp) {
        try {
            return readFields(in, baseOffset, baseTimestamp);
        } catch (BufferUnderflowException e) {
            throw CorruptBatchException.invalid("a record ends in the middle of a field");
        } catch (IllegalArgumentException e) {
            throw CorruptBatchException.invalid("a record is malformed: " + e.getMessage());
        }
    }

    /** Does the work of {@link #read}, and may leave to it the two exceptions that {@link Varints} throws. */
    private static LogRecord readFields(ByteBuffer in, long baseOffset, long baseTimestamp) {
        throw new UnsupportedOperationException("not written yet: RecordEncoding.readFields");
    }

    // Add your own private fields and helper methods here.
}
