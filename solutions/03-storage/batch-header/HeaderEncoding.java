package dev.logwright.storage.record;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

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
    private static final byte MAGIC = 2;
    private static final int LENGTH_END = 12;
    private static final int CHECKSUM_END = 21;

    private HeaderEncoding() {}

    /**
     * Reads a header. The records need not be in the buffer, and the checksum is not checked.
     *
     * @throws CorruptBatchException of kind {@code DAMAGED} if fewer than 61 bytes remain, or if the length makes the
     *     batch smaller than its header or larger than an int can count; otherwise {@code INVALID} if the magic is not 2
     */
    public static BatchHeader read(ByteBuffer batch) {
        if (batch.remaining() < BatchHeader.SIZE) {
            throw CorruptBatchException.damaged("a batch ends after " + batch.remaining() + " bytes, in its header");
        }
        ByteBuffer in = batch.slice();
        long baseOffset = in.getLong();
        int length = in.getInt();
        if (length < BatchHeader.SIZE - LENGTH_END || length > Integer.MAX_VALUE - LENGTH_END) {
            throw CorruptBatchException.damaged("a batch cannot have the length " + length);
        }
        int leaderEpoch = in.getInt();
        byte magic = in.get();
        if (magic != MAGIC) {
            throw CorruptBatchException.invalid("a batch has magic " + magic + ", and only format 2 is supported");
        }
        return new BatchHeader(
                baseOffset,
                LENGTH_END + length,
                leaderEpoch,
                /* checksum= */ in.getInt(),
                /* attributes= */ in.getShort(),
                /* lastOffsetDelta= */ in.getInt(),
                /* baseTimestamp= */ in.getLong(),
                /* maxTimestamp= */ in.getLong(),
                /* producerId= */ in.getLong(),
                /* producerEpoch= */ in.getShort(),
                /* baseSequence= */ in.getInt(),
                /* recordCount= */ in.getInt());
    }

    /** Overwrites the batch's first 61 bytes with the header as it is given, checksum and all. */
    public static void write(ByteBuffer batch, BatchHeader header) {
        batch.slice()
                .putLong(header.baseOffset())
                .putInt(header.sizeInBytes() - LENGTH_END)
                .putInt(header.leaderEpoch())
                .put(MAGIC)
                .putInt(header.checksum())
                .putShort(header.attributes())
                .putInt(header.lastOffsetDelta())
                .putLong(header.baseTimestamp())
                .putLong(header.maxTimestamp())
                .putLong(header.producerId())
                .putShort(header.producerEpoch())
                .putInt(header.baseSequence())
                .putInt(header.recordCount());
    }

    /** Returns what the checksum field should hold. The batch ends at the buffer's limit. */
    public static int checksum(ByteBuffer batch) {
        var crc = new CRC32C();
        crc.update(batch.slice().position(CHECKSUM_END));
        return (int) crc.getValue();
    }
}
