package dev.logwright.coordination.znode;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the controller has decided about one partition. Brokers are named by id.
 *
 * @param replicas all that keep a log of it, in order of preference
 * @param move the reassignment that is under way, if any
 * @param leader a member of {@code isr}, or {@code Placement.NO_LEADER}
 * @param isr the in-sync replicas, each of which has every committed record
 * @param eligible replicas that left {@code isr} when it was too small to commit more, and so have them all too
 * @param lastKnown replicas that would be eligible, had they not crashed and perhaps lost the end of their logs
 * @param minInSync how large {@code isr} must be for a record to be committed; at least 1
 */
public record PartitionState(
        List<Integer> replicas,
        @Nullable Move move,
        int leader,
        int leaderEpoch,
        List<Integer> isr,
        List<Integer> eligible,
        List<Integer> lastKnown,
        int minInSync) {
    public PartitionState {
        replicas = List.copyOf(replicas);
        isr = List.copyOf(isr);
        eligible = List.copyOf(eligible);
        lastKnown = List.copyOf(lastKnown);
    }

    /** The replicas that a partition had before a reassignment, and those that it will have after. */
    public record Move(List<Integer> from, List<Integer> to) {
        public Move {
            from = List.copyOf(from);
            to = List.copyOf(to);
        }
    }

    /** Whether the partition may depend on this broker for a committed record. */
    public boolean countsOn(int broker) {
        return isr.contains(broker) || eligible.contains(broker) || lastKnown.contains(broker);
    }

    /** Sets the leader, and raises the leader epoch if that is a change. */
    public PartitionState withLeader(int next) {
        int epoch = next == leader ? leaderEpoch : leaderEpoch + 1;
        return new PartitionState(replicas, move, next, epoch, isr, eligible, lastKnown, minInSync);
    }

    public PartitionState withLeaderEpoch(int next) {
        return new PartitionState(replicas, move, leader, next, isr, eligible, lastKnown, minInSync);
    }

    public PartitionState withReplicas(List<Integer> next, @Nullable Move nextMove) {
        return new PartitionState(next, nextMove, leader, leaderEpoch, isr, eligible, lastKnown, minInSync);
    }

    public PartitionState withIsr(List<Integer> next) {
        return new PartitionState(replicas, move, leader, leaderEpoch, next, eligible, lastKnown, minInSync);
    }

    /** Sets the <em>reserves</em>: the two lists of replicas from which a leader is found once {@code isr} is empty. */
    public PartitionState withReserves(List<Integer> nextEligible, List<Integer> nextLastKnown) {
        return new PartitionState(replicas, move, leader, leaderEpoch, isr, nextEligible, nextLastKnown, minInSync);
    }

    public PartitionState withMinInSync(int next) {
        return new PartitionState(replicas, move, leader, leaderEpoch, isr, eligible, lastKnown, next);
    }
}
