package dev.logwright.storage.record;

import java.nio.ByteBuffer;
import java.util.OptionalLong;

/**
 * The 61 bytes that begin a batch, laid out as {@link HeaderEncoding} shows. They say where the batch ends and which
 * offsets and times it covers, so a log can be searched without reading any record.
 *
 * @param sizeInBytes of the whole batch, this header included
 * @param leaderEpoch the term of the leader that appended the batch, or -1 before one has
 * @param lastOffsetDelta the last offset that the batch ever held, less its base offset; compaction leaves it alone
 * @param baseTimestamp what the records' timestamps count from: the first one's, or the {@link #deleteHorizon} if any
 * @param producerId with the epoch and base sequence, lets a broker spot a batch sent twice; all are -1 if unused
 */
public record BatchHeader(
        long baseOffset,
        int sizeInBytes,
        int leaderEpoch,
        int checksum,
        short attributes,
        int lastOffsetDelta,
        long baseTimestamp,
        long maxTimestamp,
        long producerId,
        short producerEpoch,
        int baseSequence,
        int recordCount) {

    public static final int SIZE = 61;

    /** The timestamp of a record that has none. */
    public static final long NO_TIMESTAMP = -1;

    // The bits of the attributes.
    static final int CODEC = 0x07;
    static final int LOG_APPEND_TIME = 0x08;
    static final int TRANSACTIONAL = 0x10;
    static final int CONTROL = 0x20;
    static final int DELETE_HORIZON = 0x40;

    /**
     * Reads the header at the buffer's position, without moving it. The rest of the batch need not be there, and so the
     * checksum is not checked.
     *
     * @throws CorruptBatchException if the header is cut short, or its length or magic is impossible
     */
    public static BatchHeader read(ByteBuffer buffer) {
        return HeaderEncoding.read(buffer);
    }

    public long lastOffset() {
        return baseOffset + lastOffsetDelta;
    }

    /** Returns the offset at which the following batch may begin. */
    public long nextOffset() {
        return lastOffset() + 1;
    }

    public int lastSequence() {
        return sequenceAt(lastOffset());
    }

    /** Returns the sequence number that goes with one of the batch's offsets, or -1. After the largest int comes 0. */
    public int sequenceAt(long offset) {
        return baseSequence < 0 ? -1 : (int) (baseSequence + offset - baseOffset) & Integer.MAX_VALUE;
    }

    /**
     * Returns the records' codec.
     *
     * @throws CorruptBatchException if the attributes name none that exists
     */
    public Compression compression() {
        return Compression.withId(attributes & CODEC);
    }

    public TimestampType timestampType() {
        return has(LOG_APPEND_TIME) ? TimestampType.LOG_APPEND_TIME : TimestampType.CREATE_TIME;
    }

    public boolean isTransactional() {
        return has(TRANSACTIONAL);
    }

    /** Tells whether the batch holds a {@link TransactionMarker} or the like, which applications never see. */
    public boolean isControl() {
        return has(CONTROL);
    }

    /** Returns the time from which compaction may drop this batch's tombstones and markers, if it has set one. */
    public OptionalLong deleteHorizon() {
        return has(DELETE_HORIZON) ? OptionalLong.of(baseTimestamp) : OptionalLong.empty();
    }

    private boolean has(int flag) {
        return (attributes & flag) != 0;
    }
}
