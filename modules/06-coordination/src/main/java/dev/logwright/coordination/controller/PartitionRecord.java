package dev.logwright.coordination.controller;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;

import dev.logwright.broker.catalog.Placement;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.ReplicaNews.LogSummary;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.pubsub.TopicPartition;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The controller's memory of one partition: what ZooKeeper holds, what this round has decided, and what replicas said. */
final class PartitionRecord {
    private static final Logger LOG = LoggerFactory.getLogger(Controller.class);

    /** The version of a partition that has no znode yet. */
    private static final int UNSAVED = -1;

    private static final long NEVER = Long.MAX_VALUE;

    private final TopicRecord topic;
    private final TopicPartition id;
    private List<Integer> target;
    private PartitionState state;
    private PartitionState saved;
    private int version = UNSAVED;
    private boolean needsSaving = true;
    private long waitingSince = NEVER;

    /** The ids of the brokers whose replica has failed, by broker epoch, so that a restart voids the failure. */
    private final Map<Long, Integer> failed = new TreeMap<>();

    /** What replicas have said of their logs while there is no leader. It too is by broker epoch. */
    private final Map<Long, LogSummary> logs = new TreeMap<>();

    /** A new partition. Its replicas are all empty, and so in sync until a review finds some of them down. */
    PartitionRecord(TopicRecord topic, int index, List<Integer> target) {
        this.topic = topic;
        this.id = new TopicPartition(topic.name(), index);
        this.target = target;
        this.state = new PartitionState(target, null, target.get(0), 0, target, List.of(), List.of(), 1);
        this.saved = state;
    }

    void restore(Znode node) {
        state = Json.read(Layout.state(id), node.data(), PartitionState.class);
        saved = state;
        version = node.version();
        needsSaving = false;
    }

    TopicRecord topic() {
        return topic;
    }

    TopicPartition id() {
        return id;
    }

    /** Where its replicas should be. */
    List<Integer> target() {
        return target;
    }

    void setTarget(List<Integer> next) {
        topic.notePlanChange(List.of(target), List.of(next));
        target = next;
    }

    PartitionState state() {
        return state;
    }

    void decide(PartitionState next) {
        needsSaving |= !next.equals(state);
        state = next;
        failed.values().retainAll(next.replicas());
        if (next.leader() != NO_LEADER) {
            logs.clear();
            waitingSince = NEVER;
        }
    }

    /** Has the state saved even if it is unchanged, since every write raises the znode's version. */
    void raiseVersion() {
        needsSaving = true;
    }

    /** Whether nothing has been decided since that version, not even in this round. */
    boolean isStillAt(int seenVersion) {
        return version == seenVersion && !needsSaving;
    }

    void noteFailure(Credentials replica) {
        failed.put(replica.brokerEpoch(), replica.brokerId());
    }

    boolean hasFailedIn(long brokerEpoch) {
        return failed.containsKey(brokerEpoch);
    }

    void noteLog(Credentials replica, LogSummary log) {
        if (log.lastEpoch() > state.leaderEpoch()) {
            LOG.warn(
                    "Broker {} has {} up to leader epoch {}, but ZooKeeper only knows of {}, as if it was restored from an older backup. The longest log will lead",
                    replica.brokerId(),
                    id,
                    log.lastEpoch(),
                    state.leaderEpoch());
            decide(Eligibility.reopen(state, log.lastEpoch()));
        } else if (log.leaderEpoch() == state.leaderEpoch()) {
            logs.put(replica.brokerEpoch(), log);
        }
    }

    /** Returns what the last known replicas have said in this leader epoch and in their present lives, by broker id. */
    Map<Integer, LogSummary> logs(Roster roster, int leaderEpoch) {
        var current = new TreeMap<Integer, LogSummary>();
        for (int replica : state.lastKnown()) {
            LogSummary log = logs.get(roster.admittedEpoch(replica));
            if (log != null && log.leaderEpoch() == leaderEpoch) {
                current.put(replica, log);
            }
        }
        return current;
    }

    /** Returns the time since this was first asked, after the partition last had a leader. */
    long waitedForLogs(long now) {
        waitingSince = Math.min(waitingSince, now);
        return now - waitingSince;
    }

    /** Returns the steps that save what has been decided, if anything has, and takes it that they will succeed. */
    List<Op> save(Chronicle chronicle) {
        if (!needsSaving) {
            return List.of();
        }
        needsSaving = false;
        chronicle.partition(id, saved, state);
        saved = state;
        int before = version++;
        return before == UNSAVED
                ? TopicZnodes.create(id, state)
                : List.of(new Op.Update(Layout.state(id), Json.write(state), before));
    }

    List<Op> erase() {
        return version == UNSAVED
                ? List.of()
                : List.of(
                        new Op.Delete(Layout.state(id), Op.ANY_VERSION),
                        new Op.Delete(Layout.partition(id), Op.ANY_VERSION));
    }

    /** The partition as brokers see it. */
    Placement placement(Roster roster) {
        List<Integer> replicas = state.replicas();
        Availability available = roster.availability(this, replicas);
        List<Integer> offline = replicas.stream()
                .filter(replica -> replica != state.leader() && !available.isStaying(replica))
                .toList();
        PartitionState.Move move = state.move();
        Placement.Move shown = move == null
                ? Placement.Move.NONE
                : new Placement.Move(Ids.minus(move.to(), move.from()), Ids.minus(replicas, move.to()));
        return new Placement(
                state.leader(), state.leaderEpoch(), replicas, state.isr(), offline, version, state.minInSync(), shown);
    }
}
