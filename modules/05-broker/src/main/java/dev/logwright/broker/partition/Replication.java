package dev.logwright.broker.partition;

import dev.logwright.broker.catalog.Placement;
import dev.logwright.wire.ErrorCode;
import java.util.Collections;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;

/** What a partition's other replicas mean for this one. The defaults are those of a partition that has no others. */
public interface Replication {
    /** Returns the offset below which records are <em>committed</em>: safe to show, and to acknowledge at acks=all. */
    long highWatermark();

    /** The leader now has everything before {@code endOffset}, as durably as its flush settings ask. */
    void leaderHas(long endOffset);

    /** False while a new leader cannot yet tell how far its predecessor's high watermark had got. */
    default boolean knowsWhatIsCommitted() {
        return true;
    }

    /** Returns the answer to a write at acks=all that ends at {@code endOffset}, or nothing while it must wait. */
    default Optional<ErrorCode> verdict(long endOffset) {
        return highWatermark() >= endOffset ? Optional.of(ErrorCode.NONE) : Optional.empty();
    }

    /** Whether every follower that could be elected has deleted the records before {@code offset}. */
    default boolean followersStartAtOrAfter(long offset) {
        return true;
    }

    /** Returns the offset at which each of the log's last few leader epochs begins, if it keeps track of them. */
    default SortedMap<Integer, Long> epochStarts(int most) {
        return Collections.emptySortedMap();
    }

    /** Takes up the role that the placement gives this replica. A leader may append once the future has completed. */
    default CompletableFuture<Void> place(Placement placement) {
        return CompletableFuture.completedFuture(null);
    }

    /**
     * Whether this replica has found, on being placed, that it must not lead whatever the placement says. That happens
     * when its log has a later leader epoch than the placement, because ZooKeeper was restored from an older backup.
     */
    default boolean declinesToLead() {
        return false;
    }

    /** This broker is to hold the partition no longer. */
    default void end() {}

    /** With no replica to wait for, the high watermark follows the leader's own writes. */
    static Replication none(long endOffset) {
        return new Replication() {
            private long highWatermark = endOffset;

            @Override
            public long highWatermark() {
                return highWatermark;
            }

            @Override
            public void leaderHas(long endOffset) {
                highWatermark = Math.max(highWatermark, endOffset);
            }
        };
    }
}
