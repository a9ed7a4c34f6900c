package dev.logwright.broker.catalog;

import java.util.List;

/**
 * Which brokers hold one partition, by id.
 *
 * @param leader the one that clients talk to, or {@link #NO_LEADER}
 * @param leaderEpoch rises with each new leader, so that news about an old one can be recognized
 * @param inSyncReplicas those that have everything that was acknowledged
 * @param offlineReplicas those whose broker is down, or whose log has failed
 */
public record Placement(
        int leader,
        int leaderEpoch,
        List<Integer> replicas,
        List<Integer> inSyncReplicas,
        List<Integer> offlineReplicas) {
    public static final int NO_LEADER = -1;

    /** A new partition: all its replicas are empty and therefore in sync, and the first leads. */
    public static Placement on(List<Integer> replicas) {
        List<Integer> all = List.copyOf(replicas);
        return new Placement(all.get(0), 0, all, all, List.of());
    }
}
