package dev.logwright.replication;

import dev.logwright.broker.catalog.Placement;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.ReplicaNews.Joiner;
import dev.logwright.coordination.ReplicaNews.Proposal;
import dev.logwright.replication.ReplicaFetch.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One replica for the length of one leader epoch in which it leads. It begins knowing nothing about its followers. */
final class Leader {
    private static final Logger LOG = LoggerFactory.getLogger(Leader.class);

    /** Every proposal costs a write to ZooKeeper, so one that was turned down is not repeated at once. */
    private static final long PAUSE_AFTER_REFUSAL_MILLIS = 250;

    /** What a follower's latest fetch said, and in which of its broker's lives. */
    private record Tracked(long brokerEpoch, Progress progress, long startOffset, long cleanedOffset) {
        static Tracked unknown(long now) {
            return new Tracked(-1, Progress.unknown(now), 0, 0);
        }
    }

    private final Context context;
    private final ReplicaLog log;
    private final Runnable wakeWaiters;
    private final long epochStart;
    private final Map<Integer, Tracked> followers = new TreeMap<>();
    private Placement placement;
    /** How far our own log counts toward the high watermark. It is behind the end while a promised sync is awaited. */
    private long durableEnd;

    /** What the controller has been asked for, until a later version shows that it has decided. */
    private @Nullable Proposal proposal;

    private long quietUntil = Long.MIN_VALUE;

    Leader(Context context, ReplicaLog log, Placement placement, Runnable wakeWaiters) {
        this.context = context;
        this.log = log;
        this.placement = placement;
        this.wakeWaiters = wakeWaiters;
        epochStart = log.endOffset();
        durableEnd = epochStart;
        place(placement);
    }

    Placement placement() {
        return placement;
    }

    ReplicaLog log() {
        return log;
    }

    Optional<Proposal> proposal() {
        return Optional.ofNullable(proposal);
    }

    boolean knowsWhatIsCommitted() {
        return log.highWatermark() >= epochStart;
    }

    boolean followersStartAtOrAfter(long offset) {
        // With too few in sync, those that dropped out can be elected as well, and only the controller knows which.
        boolean enoughInSync = placement.inSyncReplicas().size() >= placement.minInSync();
        List<Integer> electable = enoughInSync ? placement.inSyncReplicas() : placement.replicas();
        return Stream.concat(electable.stream(), proposedInSync().stream())
                .map(followers::get)
                .allMatch(follower -> follower == null || follower.startOffset() >= offset);
    }

    /** Takes in what the controller has decided, in this same epoch. */
    void place(Placement latest) {
        placement = latest;
        if (proposal != null && latest.version() > proposal.basedOnVersion()) {
            if (!new TreeSet<>(proposal.inSync()).equals(new TreeSet<>(latest.inSyncReplicas()))) {
                quietUntil = context.now() + PAUSE_AFTER_REFUSAL_MILLIS;
            }
            proposal = null;
        }
        followers.keySet().retainAll(latest.replicas());
        for (int replica : latest.replicas()) {
            if (replica != context.self()) {
                followers.putIfAbsent(replica, Tracked.unknown(context.now()));
            }
        }
        advance();
    }

    void leaderHas(long endOffset) {
        durableEnd = Math.max(durableEnd, endOffset);
        advance();
    }

    /** Takes in a fetch from a follower whose log agrees with ours. */
    void fetched(Credentials from, Position position) {
        Tracked before = followers.get(from.brokerId());
        if (before == null || from.brokerEpoch() < before.brokerEpoch()) {
            return;
        }
        Progress progress =
                InSyncRule.afterFetch(before.progress(), position.last().endOffset(), log.endOffset(), context.now());
        followers.put(
                from.brokerId(),
                new Tracked(from.brokerEpoch(), progress, position.startOffset(), position.cleanedOffset()));
        advance();
        if (position.startOffset() > before.startOffset()) {
            wakeWaiters.run();
        }
        // One that still has records which we have deleted would bring them back, if it were elected.
        if (position.startOffset() >= log.startOffset()) {
            considerAdding(from, progress);
        }
    }

    /** Asks for the followers that have fallen behind to be dropped from the in-sync set. */
    void dropLaggards() {
        var remaining = new ArrayList<>(placement.inSyncReplicas());
        followers.forEach((id, follower) -> {
            if (isLagging(follower.progress())) {
                remaining.remove(id);
            }
        });
        if (mayPropose() && remaining.size() < placement.inSyncReplicas().size()) {
            propose(remaining, List.of());
        }
    }

    /**
     * A departure from Kafka: tombstones may go only below this offset. A replica that has not compacted past a tombstone
     * may still hold the value that it deletes, and if the tombstone vanished elsewhere, could bring that value back.
     */
    long cleanedByAll() {
        return followers.values().stream()
                .mapToLong(Tracked::cleanedOffset)
                .reduce(log.log().cleanedOffset(), Math::min);
    }

    private void considerAdding(Credentials follower, Progress progress) {
        int id = follower.brokerId();
        if (mayPropose()
                && !placement.inSyncReplicas().contains(id)
                && !placement.offlineReplicas().contains(id)
                && !isLagging(progress)
                && InSyncRule.mayJoin(progress, log.highWatermark(), epochStart)) {
            var grown = new ArrayList<>(placement.inSyncReplicas());
            grown.add(id);
            // A departure from Kafka on ZooKeeper: the broker epoch goes along, because by the time that the controller
            // reads this, the follower may have restarted with an empty disk.
            propose(grown, List.of(new Joiner(id, follower.brokerEpoch())));
        }
    }

    private boolean isLagging(Progress progress) {
        return InSyncRule.isLagging(progress, log.endOffset(), context.rules().maxLagMillis(), context.now());
    }

    private List<Integer> proposedInSync() {
        return proposal == null ? List.of() : proposal.inSync();
    }

    private boolean mayPropose() {
        return proposal == null && context.now() >= quietUntil;
    }

    private void propose(List<Integer> inSync, List<Joiner> joiners) {
        LOG.debug("Asking for the in-sync set of {} to be {}", log.partition(), inSync);
        proposal = new Proposal(log.partition(), log.topicId(), placement.version(), inSync, joiners);
        context.controller().newsChanged();
    }

    /** Raises the high watermark, if it can. */
    private void advance() {
        // A departure from Kafka on ZooKeeper: with too few in sync nothing more is committed, at any acks. So the last
        // to drop out still have every committed record, and can be elected if this leader loses its disk.
        if (placement.inSyncReplicas().size() < placement.minInSync()) {
            return;
        }
        var logEnds = new TreeMap<Integer, Long>();
        followers.forEach((id, follower) ->
                logEnds.put(id, Math.max(0, follower.progress().logEnd())));
        logEnds.put(context.self(), durableEnd);
        long next = HighWatermark.next(log.highWatermark(), placement.inSyncReplicas(), proposedInSync(), logEnds);
        if (next != log.highWatermark()) {
            log.setHighWatermark(next);
            wakeWaiters.run();
        }
    }
}
