package dev.logwright.storage.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
        int length = lengthOf(record, baseOffset, baseTimestamp);
        return Varints.sizeOfInt(length) + length;
    }

    /** Writes a record at the position of {@code out}, which has room for it, and moves the position past it. */
    public static void write(ByteBuffer out, LogRecord record, long baseOffset, long baseTimestamp) {
        Varints.writeInt(out, lengthOf(record, baseOffset, baseTimestamp));
        out.put((byte) 0);
        Varints.writeLong(out, record.timestamp() - baseTimestamp);
        Varints.writeInt(out, (int) (record.offset() - baseOffset));
        writeBytes(out, record.key());
        writeBytes(out, record.value());
        Varints.writeInt(out, record.headers().size());
        for (RecordHeader header : record.headers()) {
            writeBytes(out, ByteBuffer.wrap(header.key().getBytes(UTF_8)));
            writeBytes(out, header.value());
        }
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
        ByteBuffer fields = take(in, Varints.readInt(in), "a record");
        fields.get(); // the attributes
        long timestamp = baseTimestamp + Varints.readLong(fields);
        long offset = baseOffset + Varints.readInt(fields);
        ByteBuffer key = readBytes(fields, "a key");
        ByteBuffer value = readBytes(fields, "a value");
        List<RecordHeader> headers = readHeaders(fields);
        if (fields.hasRemaining()) {
            throw CorruptBatchException.invalid("a record has " + fields.remaining() + " bytes after its last field");
        }
        return new LogRecord(offset, timestamp, key, value, headers);
    }

    private static int lengthOf(LogRecord record, long baseOffset, long baseTimestamp) {
        int length = Byte.BYTES + Varints.sizeOfLong(record.timestamp() - baseTimestamp);
        length += Varints.sizeOfInt((int) (record.offset() - baseOffset));
        length += sizeOfBytes(record.key()) + sizeOfBytes(record.value());
        for (RecordHeader header : record.headers()) {
            length += sizeOfBytes(ByteBuffer.wrap(header.key().getBytes(UTF_8))) + sizeOfBytes(header.value());
        }
        return length + Varints.sizeOfInt(record.headers().size());
    }

    private static int sizeOfBytes(@Nullable ByteBuffer bytes) {
        return bytes == null ? Varints.sizeOfInt(-1) : Varints.sizeOfInt(bytes.remaining()) + bytes.remaining();
    }

    private static void writeBytes(ByteBuffer out, @Nullable ByteBuffer bytes) {
        Varints.writeInt(out, bytes == null ? -1 : bytes.remaining());
        if (bytes != null) {
            out.put(bytes);
        }
    }

    private static List<RecordHeader> readHeaders(ByteBuffer in) {
        int count = Varints.readInt(in);
        if (count < 0 || count > LogRecord.MAX_HEADERS) {
            throw CorruptBatchException.invalid("a record claims to have " + count + " headers");
        }
        List<RecordHeader> headers = count == 0 ? List.of() : new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String key = UTF_8.decode(take(in, Varints.readInt(in), "a header's key"))
                    .toString();
            headers.add(new RecordHeader(key, readBytes(in, "a header's value")));
        }
        return headers;
    }

    private static @Nullable ByteBuffer readBytes(ByteBuffer in, String what) {
        int length = Varints.readInt(in);
        return length == -1 ? null : take(in, length, what);
    }

    private static ByteBuffer take(ByteBuffer in, int length, String what) {
        if (length < 0 || length > in.remaining()) {
            throw CorruptBatchException.invalid(what + " claims " + length + " bytes of " + in.remaining() + " left");
        }
        ByteBuffer taken = in.slice(in.position(), length);
        in.position(in.position() + length);
        return taken;
    }
}
