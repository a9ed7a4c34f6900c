package dev.logwright.storage.record;

import java.nio.ByteBuffer;
import java.util.OptionalLong;

/** Builds what compaction leaves of a batch: some of its records, under a header that still speaks for all of them. */
final class BatchRewrite {
    private final BatchHeader original;
    private final boolean hasDeleteHorizon;
    private final RecordWriter kept;

    /** The header has no field for a delete horizon, so it takes the place of the base timestamp. */
    BatchRewrite(BatchHeader original, OptionalLong deleteHorizon) {
        this.original = original;
        hasDeleteHorizon = deleteHorizon.isPresent();
        kept = new RecordWriter(deleteHorizon);
    }

    void add(LogRecord record) {
        kept.add(record, original.baseOffset());
    }

    /** An empty batch is a bare header, as in Kafka: no codec, and the old max timestamp for retention to go by. */
    RecordBatch finish() {
        boolean empty = kept.count() == 0;
        Compression codec = empty ? Compression.NONE : original.compression();
        int unchanged = original.attributes() & ~(BatchHeader.CODEC | BatchHeader.DELETE_HORIZON);
        int attributes = unchanged | codec.id() | (hasDeleteHorizon ? BatchHeader.DELETE_HORIZON : 0);
        ByteBuffer bytes = kept.toBatchBytes(codec);
        var header = new BatchHeader(
                original.baseOffset(),
                bytes.remaining(),
                original.leaderEpoch(),
                /* checksum= */ 0,
                (short) attributes,
                original.lastOffsetDelta(),
                kept.baseTimestamp(),
                empty ? original.maxTimestamp() : kept.maxTimestamp(),
                original.producerId(),
                original.producerEpoch(),
                original.baseSequence(),
                kept.count());
        return RecordBatch.assemble(header, bytes);
    }
}
