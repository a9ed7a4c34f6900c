package dev.logwright.coordination.controller;

import dev.logwright.coordination.znode.PartitionState;
import java.util.List;

/** Moves a partition between brokers: first the new replicas are added, and the old go only when they can be spared. */
final class Reassignment {
    private Reassignment() {}

    /**
     * Starts a move to {@code target}, or redirects the one that is under way. Going back to where it began cancels it.
     *
     * <p>The move is from the replicas that the partition had when it last was not moving. The new replicas are the
     * target, followed in their present order by each other replica that the move is from or that the partition {@code
     * countsOn}. If the target, the new replicas and those that the move is from are the same brokers, there is no move.
     * Nothing else changes.
     */
    static PartitionState aim(PartitionState state, List<Integer> target) {
        throw new UnsupportedOperationException("not written yet: Reassignment.aim");
    }

    /**
     * Ends the move if it is safe to, and otherwise returns the state as it is. It is safe once every replica that the
     * move adds is in sync, and at least {@code minInSync} of those that it is to are.
     *
     * <p>Then the others stop being replicas and leave the in-sync set. If the leader is one of them, the first of the
     * remaining replicas that is in sync takes over.
     */
    static PartitionState finish(PartitionState state) {
        throw new UnsupportedOperationException("not written yet: Reassignment.finish");
    }
}
