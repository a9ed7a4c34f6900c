package dev.logwright.coordination.controller;

import dev.logwright.broker.catalog.Placement;
import dev.logwright.coordination.znode.PartitionState;
import java.util.List;

/**
 * Keeps track of who has every committed record, when the in-sync set is too small to say. This departs from Kafka on
 * ZooKeeper, which trusts the last replica standing even after a power cut has shortened its log.
 *
 * <p>A leader commits nothing while fewer than {@code minInSync} are in sync. So a replica that drops out then misses no
 * committed record, and stays <em>eligible</em> to lead. One that crashes may have lost what it had not synced, and is
 * only <em>last known</em> to have had them. Once enough are in sync again commits go on, and both lists are void.
 */
final class Eligibility {
    private Eligibility() {}

    /** Sets the in-sync set. If that leaves too few, those who drop out become eligible. */
    static PartitionState withIsr(PartitionState state, List<Integer> isr) {
        PartitionState next = state.withIsr(isr);
        if (isr.size() >= state.minInSync()) {
            return next.withReserves(List.of(), List.of());
        }
        List<Integer> complete = Ids.plus(state.eligible(), state.isr());
        return next.withReserves(Ids.minus(complete, isr), Ids.minus(state.lastKnown(), isr));
    }

    /** Applies {@code min.insync.replicas}, but asks for no more than there are replicas at either end of a move. */
    static PartitionState withMinInSync(PartitionState state, int setting) {
        PartitionState.Move move = state.move();
        int replicas = move == null
                ? state.replicas().size()
                : Math.min(move.from().size(), move.to().size());
        return withIsr(state.withMinInSync(Math.min(setting, replicas)), state.isr());
    }

    /** Makes an eligible replica only last known, because its log may have lost its end. */
    static PartitionState distrust(PartitionState state, int broker) {
        if (!state.eligible().contains(broker)) {
            return state;
        }
        List<Integer> crashed = List.of(broker);
        return state.withReserves(Ids.minus(state.eligible(), crashed), Ids.plus(state.lastKnown(), crashed));
    }

    /**
     * Gives up on a replica whose disk was replaced. If it was the last that the partition counted on, the records that only
     * it had are gone, and the other replicas are what is left. Were it to lead, they would erase their logs to match its own.
     */
    static PartitionState forget(PartitionState state, int broker) {
        List<Integer> emptied = List.of(broker);
        List<Integer> others = Ids.minus(state.replicas(), emptied);
        if (!state.countsOn(broker) || others.isEmpty()) {
            return state;
        }
        return others.stream().anyMatch(state::countsOn)
                ? state.withReserves(Ids.minus(state.eligible(), emptied), Ids.minus(state.lastKnown(), emptied))
                : state.withReserves(List.of(), others);
    }

    /**
     * Starts over when a log has an epoch that ZooKeeper has forgotten giving out. Its lists are then just as
     * stale, and only the logs can say who should lead.
     */
    static PartitionState reopen(PartitionState state, int epochInLog) {
        return state.withIsr(List.of())
                .withReserves(List.of(), state.replicas())
                .withLeader(Placement.NO_LEADER)
                .withLeaderEpoch(epochInLog + 1);
    }

    /** Returns the eligible replica that should lead, or {@code NO_LEADER}. */
    static int standIn(PartitionState state, Availability available) {
        return LeaderElection.clean(state.withIsr(state.eligible()), available);
    }
}
