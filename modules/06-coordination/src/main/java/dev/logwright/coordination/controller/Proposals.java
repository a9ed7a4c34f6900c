package dev.logwright.coordination.controller;

import dev.logwright.coordination.ReplicaNews.Joiner;
import dev.logwright.coordination.ReplicaNews.Proposal;
import dev.logwright.coordination.znode.PartitionState;
import java.util.List;

/** Judges a leader's wish for another in-sync set. */
final class Proposals {
    private Proposals() {}

    static void consider(Proposal proposal, int sender, PartitionRecord partition, Roster roster) {
        if (!partition.isStillAt(proposal.basedOnVersion())) {
            return;
        }
        // Even a refusal makes a new version. It tells the leader that no late copy of its proposal can succeed.
        partition.raiseVersion();
        PartitionState state = partition.state();
        Availability available = roster.availability(partition, state.replicas());
        boolean fromLeader = sender == state.leader() && proposal.inSync().contains(sender);
        boolean joinersFit = Ids.minus(proposal.inSync(), state.isr()).stream()
                .allMatch(joiner -> available.isStaying(joiner) && caughtUpInThisLife(joiner, proposal, roster));
        if (fromLeader && joinersFit) {
            List<Integer> isr = state.replicas().stream()
                    .filter(proposal.inSync()::contains)
                    .toList();
            partition.decide(Eligibility.withIsr(state, isr));
        }
    }

    /**
     * This departs from Kafka on ZooKeeper. While a proposal is on its way the follower may restart with an empty disk,
     * and would be taken for a replica that has everything.
     */
    private static boolean caughtUpInThisLife(int joiner, Proposal proposal, Roster roster) {
        return proposal.joiners().contains(new Joiner(joiner, roster.admittedEpoch(joiner)));
    }
}
