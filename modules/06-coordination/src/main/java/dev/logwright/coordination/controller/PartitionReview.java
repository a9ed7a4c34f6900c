package dev.logwright.coordination.controller;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;

import dev.logwright.broker.settings.TopicSettings;
import dev.logwright.coordination.ReplicaNews.LogSummary;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.runtime.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings one partition into line with its topic's plan and settings, and with which brokers are alive. */
final class PartitionReview {
    private static final Logger LOG = LoggerFactory.getLogger(Controller.class);

    private final Roster roster;
    private final Map<String, String> topicDefaults;
    private final Clock clock;
    private final long patienceMillis;

    PartitionReview(Roster roster, Map<String, String> topicDefaults, Clock clock, long patienceMillis) {
        this.roster = roster;
        this.topicDefaults = topicDefaults;
        this.clock = clock;
        this.patienceMillis = patienceMillis;
    }

    void review(PartitionRecord partition) {
        var settings = new TreeMap<>(topicDefaults);
        settings.putAll(partition.topic().settings());
        int minInSync = TopicSettings.MIN_INSYNC_REPLICAS.in(settings);
        // A move changes how many replicas there are, so the minimum is worked out again as one begins and as it ends.
        PartitionState state =
                Eligibility.withMinInSync(Reassignment.aim(partition.state(), partition.target()), minInSync);
        Availability available = roster.availability(partition, state.replicas());

        state = underLeader(state, LeaderElection.clean(state, available), available);
        for (int broker : state.eligible()) {
            if (roster.hasFailed(partition, broker)) {
                state = Eligibility.distrust(state, broker);
            }
        }
        if (state.leader() == NO_LEADER) {
            state = withLeaderFromOutside(
                    partition, state, available, TopicSettings.UNCLEAN_LEADER_ELECTION.in(settings));
        }
        state = Eligibility.withMinInSync(Reassignment.finish(state), minInSync);
        partition.decide(fencingRemovedReplicas(partition.state(), state));
    }

    void electPreferred(PartitionRecord partition) {
        PartitionState state = partition.state();
        Availability available = roster.availability(partition, state.replicas());
        partition.decide(underLeader(state, LeaderElection.preferred(state, available), available));
    }

    /** Finds a partition a leader if any replica is running, whatever its topic's settings say. */
    void electUnclean(PartitionRecord partition) {
        review(partition);
        PartitionState state = partition.state();
        if (state.leader() == NO_LEADER) {
            partition.decide(
                    withLeaderFromOutside(partition, state, roster.availability(partition, state.replicas()), true));
        }
    }

    /**
     * A replica that is taken away deletes its log. If it were given back at once, a fetch that it made before would pass
     * for proof that it is in sync. A new leader epoch makes all such fetches void.
     */
    private static PartitionState fencingRemovedReplicas(PartitionState before, PartitionState after) {
        boolean removed = !after.replicas().containsAll(before.replicas());
        return removed ? after.withLeaderEpoch(Math.max(after.leaderEpoch(), before.leaderEpoch() + 1)) : after;
    }

    /** Sets the leader, and drops the followers that it would otherwise wait for in vain. */
    private static PartitionState underLeader(PartitionState state, int leader, Availability available) {
        List<Integer> isr = state.isr().stream()
                .filter(replica -> replica == leader || available.isStaying(replica))
                .toList();
        return Eligibility.withIsr(state, isr).withLeader(leader);
    }

    /** Looks for a leader outside the in-sync set, which is empty, and tries the safe ways first. */
    private PartitionState withLeaderFromOutside(
            PartitionRecord partition, PartitionState state, Availability available, boolean unclean) {
        int leader = Eligibility.standIn(state, available);
        if (leader == NO_LEADER) {
            Map<Integer, LogSummary> logs = partition.logs(roster, state.leaderEpoch());
            // Replicas repeat what they have said, so there will be another review when the time is up.
            boolean waited = logs.size() >= state.minInSync()
                    && partition.waitedForLogs(clock.monotonicMillis()) >= patienceMillis;
            leader = LongestLog.choose(state, available, logs, waited);
        }
        if (leader != NO_LEADER) {
            return Eligibility.withIsr(state, List.of(leader)).withLeader(leader);
        }
        int anyone = unclean ? LeaderElection.unclean(state, available) : NO_LEADER;
        if (anyone == NO_LEADER) {
            return state;
        }
        LOG.warn("Broker {} leads {} by an unclean election. Committed records may be lost", anyone, partition.id());
        // Its log is the truth from now on, and what the others have no longer counts.
        return state.withIsr(List.of(anyone)).withReserves(List.of(), List.of()).withLeader(anyone);
    }
}
