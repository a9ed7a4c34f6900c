package dev.logwright.coordination.controller;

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
        throw new UnsupportedOperationException("not written yet: LeaderElection.clean");
    }

    /** As {@link #clean}, except that the first replica takes over from any leader, if it is in sync and staying. */
    static int preferred(PartitionState state, Availability available) {
        throw new UnsupportedOperationException("not written yet: LeaderElection.preferred");
    }

    /** As {@link #clean}, except that rather than have no leader it takes any replica that is staying. */
    static int unclean(PartitionState state, Availability available) {
        throw new UnsupportedOperationException("not written yet: LeaderElection.unclean");
    }
}
