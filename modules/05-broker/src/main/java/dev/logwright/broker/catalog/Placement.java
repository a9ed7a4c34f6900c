package dev.logwright.broker.catalog;

import java.util.List;

/**
 * Which brokers hold one partition, by id.
 *
 * @param leader the one that clients talk to, or {@link #NO_LEADER}
 * @param leaderEpoch rises with each new leader, so that news about an old one can be recognized
 * @param inSyncReplicas those that have everything that was acknowledged
 * @param offlineReplicas those whose broker is down, or whose log has failed
 * @param version rises with every decision about the partition, even one that changes nothing else
 * @param minInSync how many must be in sync for a record to be committed: {@code min.insync.replicas}, but no more than
 *     the partition has replicas
 */
public record Placement(
        int leader,
        int leaderEpoch,
        List<Integer> replicas,
        List<Integer> inSyncReplicas,
        List<Integer> offlineReplicas,
        int version,
        int minInSync,
        Move move) {
    public static final int NO_LEADER = -1;

    /** A reassignment that is under way. Until it ends, both lists are among the replicas. */
    public record Move(List<Integer> adding, List<Integer> removing) {
        public static final Move NONE = new Move(List.of(), List.of());
    }

    /** A partition that no controller has decided anything about. */
    public Placement(
            int leader,
            int leaderEpoch,
            List<Integer> replicas,
            List<Integer> inSyncReplicas,
            List<Integer> offlineReplicas) {
        this(leader, leaderEpoch, replicas, inSyncReplicas, offlineReplicas, 0, 1, Move.NONE);
    }

    /** A new partition: all its replicas are empty and therefore in sync, and the first leads. */
    public static Placement on(List<Integer> replicas) {
        List<Integer> all = List.copyOf(replicas);
        return new Placement(all.get(0), 0, all, all, List.of());
    }
}
