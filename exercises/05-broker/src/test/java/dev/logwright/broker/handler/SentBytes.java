package dev.logwright.broker.handler;

import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** What a producer sends for one partition, with ways to get it wrong. An edit of a field keeps the checksum right. */
final class SentBytes {
    static final int LOG_APPEND_TIME = 0x08;
    static final int CONTROL = 0x20;
    static final int DELETE_HORIZON = 0x40;

    private static final int LENGTH_AT = 8;
    private static final int LEADER_EPOCH_AT = 12;
    private static final int CHECKSUM_AT = 17;
    private static final int ATTRIBUTES_AT = 21;
    private static final int LAST_OFFSET_DELTA_AT = 23;
    private static final int MAX_TIMESTAMP_AT = 35;
    private static final int RECORD_COUNT_AT = 57;

    private final byte[] array;
    private final ByteBuffer bytes;

    private SentBytes(byte[] array) {
        this.array = array;
        this.bytes = ByteBuffer.wrap(array);
    }

    static SentBytes of(BatchBuilder records) {
        ByteBuffer built = records.build().buffer();
        byte[] copy = new byte[built.remaining()];
        built.get(copy);
        return new SentBytes(copy);
    }

    /** One record for each timestamp, each with a key and a value. */
    static SentBytes at(long... timestamps) {
        var records = new BatchBuilder(Compression.NONE);
        for (long timestamp : timestamps) {
            records.append(timestamp, new byte[] {1}, new byte[] {2});
        }
        return of(records);
    }

    /** A header that truly says that no records follow it. */
    static SentBytes noRecords(int lastOffsetDelta) {
        SentBytes header = at(0).resized(BatchHeader.SIZE);
        header.bytes.putInt(LENGTH_AT, BatchHeader.SIZE - LEADER_EPOCH_AT);
        return header.claiming(0, lastOffsetDelta);
    }

    /** The bytes as a broker finds them: in the middle of a request. */
    ByteBuffer buffer() {
        int margin = 7;
        return ByteBuffer.allocate(margin + size() + margin)
                .put(margin, array)
                .position(margin)
                .limit(margin + size());
    }

    int size() {
        return array.length;
    }

    SentBytes baseOffset(long offset) {
        bytes.putLong(0, offset);
        return this;
    }

    SentBytes leaderEpoch(int epoch) {
        bytes.putInt(LEADER_EPOCH_AT, epoch);
        return this;
    }

    SentBytes marked(int attribute) {
        bytes.putShort(ATTRIBUTES_AT, (short) (bytes.getShort(ATTRIBUTES_AT) | attribute));
        return sealed();
    }

    SentBytes maxTimestamp(long timestamp) {
        bytes.putLong(MAX_TIMESTAMP_AT, timestamp);
        return sealed();
    }

    SentBytes claiming(int recordCount, int lastOffsetDelta) {
        bytes.putInt(RECORD_COUNT_AT, recordCount).putInt(LAST_OFFSET_DELTA_AT, lastOffsetDelta);
        return sealed();
    }

    /** Changes one bit, and leaves the checksum as it was. */
    SentBytes flipped(int bit) {
        int at = bit / Byte.SIZE;
        bytes.put(at, (byte) (bytes.get(at) ^ (1 << (bit % Byte.SIZE))));
        return this;
    }

    SentBytes damaged() {
        return flipped(CHECKSUM_AT * Byte.SIZE);
    }

    /** Cuts bytes off the end, or adds zeros to it. */
    SentBytes resized(int size) {
        return new SentBytes(Arrays.copyOf(array, size));
    }

    SentBytes twice() {
        SentBytes both = resized(2 * size());
        both.bytes.put(size(), array);
        return both;
    }

    SentBytes sealed() {
        var checksum = new CRC32C();
        checksum.update(array, ATTRIBUTES_AT, size() - ATTRIBUTES_AT);
        bytes.putInt(CHECKSUM_AT, (int) checksum.getValue());
        return this;
    }
}
