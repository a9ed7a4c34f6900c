package dev.logwright.storage.record;

import java.nio.ByteBuffer;

/**
 * Turns a batch's header into bytes and back, and computes the batch's checksum. Numbers are big-endian.
 *
 * <pre>
 * byte  size
 *    0     8  base offset
 *    8     4  length             of all that follows this field
 *   12     4  leader epoch
 *   16     1  magic              the format's version: 2
 *   17     4  checksum           CRC32C of all that follows this field, the records included
 *   21     2  attributes
 *   23     4  last offset delta
 *   27     8  base timestamp
 *   35     8  max timestamp
 *   43     8  producer id
 *   51     2  producer epoch
 *   53     4  base sequence
 *   57     4  record count
 *   61        the records
 * </pre>
 *
 * In every method the batch begins at the buffer's position, which need not be 0, and neither position nor limit moves.
 */
public final class HeaderEncoding {
    // Add your own private fields and helper methods here.

    private HeaderEncoding() {}

    /**
     * Reads a header. The records need not be in the buffer, and the checksum is not checked.
     *
     * @throws CorruptBatchException of kind {@code DAMAGED} if fewer than 61 bytes remain, or if the length makes the
     *     batch smaller than its header or larger than an int can count; otherwise {@code INVALID} if the magic is not 2
     */
    public static BatchHeader read(ByteBuffer batch) {
        throw new UnsupportedOperationException("not written yet: HeaderEncoding.read");
    }

    /** Overwrites the batch's first 61 bytes with the header as it is given, checksum and all. */
    public static void write(ByteBuffer batch, BatchHeader header) {
        throw new UnsupportedOperationException("not written yet: HeaderEncoding.write");
    }

    /** Returns what the checksum field should hold. The batch ends at the buffer's limit. */
    public static int checksum(ByteBuffer batch) {
        throw new UnsupportedOperationException("not written yet: HeaderEncoding.checksum");
    }
}
