package dev.logwright.storage.record;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A view of one batch's bytes. Nothing is copied, so the {@code stamp} methods change the buffer that it came from.
 *
 * <p>Making a view checks only what is needed to find its end. Call {@link #verifyChecksum} before trusting the rest.
 */
public final class RecordBatch {
    /** A bound on decompressed size for readers that have no setting of their own. */
    public static final int DEFAULT_DECOMPRESSION_LIMIT = 64 * 1024 * 1024;

    // Where the fields lie that a broker overwrites. The checksum does not cover the first two, so a broker can stamp
    // them without computing it again.
    private static final int BASE_OFFSET_AT = 0;
    private static final int LEADER_EPOCH_AT = 12;
    private static final int CHECKSUM_AT = 17;
    private static final int ATTRIBUTES_AT = 21;
    private static final int MAX_TIMESTAMP_AT = 35;

    private final ByteBuffer bytes;
    private BatchHeader header;

    private RecordBatch(ByteBuffer bytes, BatchHeader header) {
        this.bytes = bytes;
        this.header = header;
    }

    /**
     * Views what remains of the buffer as one batch, and leaves its position alone.
     *
     * @throws CorruptBatchException unless it is exactly one
     */
    public static RecordBatch of(ByteBuffer buffer) {
        BatchHeader header = BatchHeader.read(buffer);
        if (header.sizeInBytes() != buffer.remaining()) {
            throw CorruptBatchException.damaged(
                    "a batch claims " + header.sizeInBytes() + " bytes, but came in " + buffer.remaining());
        }
        return new RecordBatch(buffer.slice(), header);
    }

    /**
     * Views the whole batches in what remains of the buffer, and leaves its position alone. A fragment at the end is
     * left out, because a fetch may stop in the middle of a batch.
     *
     * @throws CorruptBatchException if a header is impossible
     */
    public static List<RecordBatch> split(ByteBuffer buffer) {
        var batches = new ArrayList<RecordBatch>();
        ByteBuffer rest = buffer.slice();
        while (rest.remaining() >= BatchHeader.SIZE) {
            BatchHeader header = BatchHeader.read(rest);
            if (header.sizeInBytes() > rest.remaining()) {
                break;
            }
            batches.add(new RecordBatch(rest.slice(rest.position(), header.sizeInBytes()), header));
            rest.position(rest.position() + header.sizeInBytes());
        }
        return batches;
    }

    /**
     * Makes a batch with no records, to stand for offsets that compaction has emptied. It reaches up to {@code
     * nextOffset}, or as near to it as one batch can.
     */
    public static RecordBatch filler(long baseOffset, long nextOffset, int leaderEpoch, long timestamp) {
        int lastDelta = (int) Math.min(nextOffset - baseOffset, Integer.MAX_VALUE) - 1;
        var header = new BatchHeader(
                baseOffset,
                BatchHeader.SIZE,
                leaderEpoch,
                /* checksum= */ 0,
                /* attributes= */ (short) 0,
                lastDelta,
                /* baseTimestamp= */ timestamp,
                /* maxTimestamp= */ timestamp,
                /* producerId= */ -1,
                /* producerEpoch= */ (short) -1,
                /* baseSequence= */ -1,
                /* recordCount= */ 0);
        return assemble(header, ByteBuffer.allocate(BatchHeader.SIZE));
    }

    /** Writes the header in front of the records that {@code bytes} already holds, and computes the checksum. */
    static RecordBatch assemble(BatchHeader header, ByteBuffer bytes) {
        HeaderEncoding.write(bytes, header);
        RecordBatch batch = of(bytes);
        batch.seal();
        return batch;
    }

    /** Returns a fresh view of all the batch's bytes. */
    public ByteBuffer buffer() {
        return bytes.duplicate();
    }

    /** Returns every field of the header, as it is now. */
    public BatchHeader header() {
        return header;
    }

    public long baseOffset() {
        return header.baseOffset();
    }

    public long lastOffset() {
        return header.lastOffset();
    }

    public long nextOffset() {
        return header.nextOffset();
    }

    public long maxTimestamp() {
        return header.maxTimestamp();
    }

    public int recordCount() {
        return header.recordCount();
    }

    public int sizeInBytes() {
        return header.sizeInBytes();
    }

    public boolean hasValidChecksum() {
        return header.checksum() == HeaderEncoding.checksum(bytes);
    }

    /** Throws a {@link CorruptBatchException} of kind {@code DAMAGED} unless the checksum is right. */
    public void verifyChecksum() {
        if (!hasValidChecksum()) {
            HexFormat hex = HexFormat.of();
            throw CorruptBatchException.damaged("a batch has the checksum " + hex.toHexDigits(header.checksum())
                    + ", but its bytes give " + hex.toHexDigits(HeaderEncoding.checksum(bytes)));
        }
    }

    public void stampBaseOffset(long baseOffset) {
        header = BatchHeader.read(bytes.putLong(BASE_OFFSET_AT, baseOffset));
    }

    public void stampLeaderEpoch(int leaderEpoch) {
        header = BatchHeader.read(bytes.putInt(LEADER_EPOCH_AT, leaderEpoch));
    }

    /** Gives every record the broker's time. Verify the checksum first: the new one would hide any damage. */
    public void stampLogAppendTime(long now) {
        stampTime(header.attributes() | BatchHeader.LOG_APPEND_TIME, now);
    }

    /** Makes the records' own times count, and states the greatest. Verify the checksum first, as above. */
    public void stampMaxTimestamp(long maxTimestamp) {
        stampTime(header.attributes() & ~BatchHeader.LOG_APPEND_TIME, maxTimestamp);
    }

    /** Starts reading the records, of which a compressed batch may yield {@code decompressionLimit} bytes. */
    public RecordReader reader(int decompressionLimit) {
        return new RecordReader(header, buffer().position(BatchHeader.SIZE), decompressionLimit);
    }

    /** Shows each record to {@code visitor}, with the checks and the small memory of a {@link RecordReader}. */
    public void forEachRecord(int decompressionLimit, Consumer<LogRecord> visitor) {
        try (RecordReader reader = reader(decompressionLimit)) {
            reader.forEachRemaining(visitor);
        }
    }

    /** Returns all the records at once, within the default limit. A broker uses {@link #forEachRecord} instead. */
    public List<LogRecord> records() {
        var records = new ArrayList<LogRecord>();
        forEachRecord(DEFAULT_DECOMPRESSION_LIMIT, records::add);
        return records;
    }

    /**
     * Returns a new batch with only the records that {@code keep} accepts, perhaps none. It covers the same offsets and
     * sequence numbers as this one, so consumers and producers keep their places. Verify the checksum first.
     *
     * @param deleteHorizon the new batch's; pass {@code header().deleteHorizon()} to leave it as it is
     */
    public RecordBatch retain(int decompressionLimit, Predicate<LogRecord> keep, OptionalLong deleteHorizon) {
        var rewrite = new BatchRewrite(header, deleteHorizon);
        forEachRecord(decompressionLimit, record -> {
            if (keep.test(record)) {
                rewrite.add(record);
            }
        });
        return rewrite.finish();
    }

    @Override
    public String toString() {
        return header.toString();
    }

    private void stampTime(int attributes, long maxTimestamp) {
        if (attributes != header.attributes() || maxTimestamp != header.maxTimestamp()) {
            bytes.putShort(ATTRIBUTES_AT, (short) attributes).putLong(MAX_TIMESTAMP_AT, maxTimestamp);
            seal();
        }
    }

    private void seal() {
        header = BatchHeader.read(bytes.putInt(CHECKSUM_AT, HeaderEncoding.checksum(bytes)));
    }
}
