package dev.logwright.clients.internal.group;

import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Partitions changing hands.
 *
 * @param generation the group's, or -1 if the partitions are lost
 */
public record Handover(Kind kind, List<TopicPartition> partitions, int generation) {
    /** What is happening to the partitions. */
    public enum Kind {
        /** They have just become this member's. It ends every rebalance, so there may be none. */
        ASSIGNED,
        /** They are about to be given up. Until then they are this member's, and it may commit. */
        REVOKED,
        /** They may be another's already, because this member is no longer in the group. */
        LOST
    }

    /** Hears of each handover. No record is returned, and the rebalance goes no further, until its future completes. */
    @FunctionalInterface
    public interface Listener {
        CompletableFuture<Void> on(Handover handover);
    }
}
