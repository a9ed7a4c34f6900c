package dev.logwright.replication;

import dev.logwright.broker.catalog.Placement;
import dev.logwright.wire.ErrorCode;
import java.util.Optional;

/** What a producer is told. There are too few in sync when the in-sync set is smaller than {@link Placement#minInSync}. */
final class Acks {
    private Acks() {}

    /**
     * Decides whether a batch may be appended: {@code NONE} if so. At acks=all, with too few in sync, it gets {@code
     * NOT_ENOUGH_REPLICAS}, which promises that nothing was written. Any other producer takes its own risks.
     */
    static ErrorCode beforeAppend(boolean acksAll, Placement placement) {
        return acksAll && hasTooFew(placement) ? ErrorCode.NOT_ENOUGH_REPLICAS : ErrorCode.NONE;
    }

    /**
     * Decides the answer to a batch that was appended at acks=all, or returns nothing if it must go on waiting. Once all
     * of it is below the high watermark the answer is {@code NONE}, whoever has dropped out since. Until then, too few in
     * sync gives {@code NOT_ENOUGH_REPLICAS_AFTER_APPEND}: the batch is in the log, and may yet be committed.
     *
     * @param batchEnd the offset after its last record
     */
    static Optional<ErrorCode> afterAppend(long batchEnd, long highWatermark, Placement placement) {
        if (highWatermark >= batchEnd) {
            return Optional.of(ErrorCode.NONE);
        }
        return hasTooFew(placement) ? Optional.of(ErrorCode.NOT_ENOUGH_REPLICAS_AFTER_APPEND) : Optional.empty();
    }

    private static boolean hasTooFew(Placement placement) {
        return placement.inSyncReplicas().size() < placement.minInSync();
    }
}
