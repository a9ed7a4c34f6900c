package dev.logwright.coordination.controller;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;

import dev.logwright.coordination.znode.PartitionState;

/**
 * Chooses a partition's leader. Where several replicas would do, it is the one that comes first in {@code
 * state.replicas()}. Where none would, the answer is {@code Placement.NO_LEADER}.
 */
final class LeaderElection {
    private LeaderElection() {}

    /**
     * The election that loses nothing. A leader that is staying keeps its place. Otherwise a member of the in-sync set that
     * is staying takes over. If there is none, a leader that is leaving carries on for as long as it runs.
     */
    static int clean(PartitionState state, Availability available) {
        if (available.isStaying(state.leader())) {
            return state.leader();
        }
        for (int replica : state.replicas()) {
            if (state.isr().contains(replica) && available.isStaying(replica)) {
                return replica;
            }
        }
        return available.running().contains(state.leader()) ? state.leader() : NO_LEADER;
    }

    /** As {@link #clean}, except that the first replica takes over from any leader, if it is in sync and staying. */
    static int preferred(PartitionState state, Availability available) {
        int first = state.replicas().get(0);
        return state.isr().contains(first) && available.isStaying(first) ? first : clean(state, available);
    }

    /** As {@link #clean}, except that rather than have no leader it takes any replica that is staying. */
    static int unclean(PartitionState state, Availability available) {
        int safe = clean(state, available);
        if (safe != NO_LEADER) {
            return safe;
        }
        return state.replicas().stream()
                .filter(available::isStaying)
                .findFirst()
                .orElse(NO_LEADER);
    }
}
