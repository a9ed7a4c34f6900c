package dev.logwright.replication;

import dev.logwright.storage.record.RecordBatch;
import java.util.List;

/** What a follower does with the answer to a fetch. */
final class CatchUp {
    private CatchUp() {}

    /**
     * Copies batches in order, with the offsets and epochs that the leader gave them, and stops at the first exception.
     *
     * <ul>
     *   <li>A batch whose checksum is wrong changes nothing, and throws as {@link RecordBatch#verifyChecksum} does.
     *   <li>One that begins at the log's end is appended.
     *   <li>So is one that begins later, once the log has skipped to it. Compaction has emptied the offsets between.
     *   <li>Only a batch with no records can begin earlier and end later. The log skips to its end instead.
     * </ul>
     *
     * @param batches each ends after the one before, and the first after the log's end
     */
    static void copy(List<RecordBatch> batches, CopyTarget log) {
        throw new UnsupportedOperationException("not written yet: CatchUp.copy");
    }

    /**
     * Returns the follower's next high watermark. It takes the leader's, as far as its own log reaches. What it knew to
     * be committed stays so, even if a new leader does not know that yet.
     *
     * @param own never above {@code logEnd}
     */
    static long highWatermark(long own, long leaders, long logEnd) {
        throw new UnsupportedOperationException("not written yet: CatchUp.highWatermark");
    }
}
