package dev.logwright.replication;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.partition.AppendGate;
import dev.logwright.broker.partition.Replication;
import dev.logwright.coordination.ReplicaNews.LogSummary;
import dev.logwright.storage.CleanerPolicy;
import dev.logwright.wire.ErrorCode;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/** One partition on this broker, as it passes from role to role. Each new leader epoch starts a role afresh. */
final class Replica implements Replication, AppendGate {
    /** What a replica is doing. */
    private sealed interface Role {}

    private record Leading(Leader leader) implements Role {}

    private record Following(Follower follower, Fetcher fetcher) implements Role {}

    private record AwaitingElection(int leaderEpoch) implements Role {}

    private record Idle() implements Role {}

    private final Context context;
    private final ReplicaLog log;
    private final IntFunction<Fetcher> fetchers;
    private final Runnable wakeWaiters;
    private Role role = new Idle();
    private int leaderEpoch = EpochEnd.NO_EPOCH;
    private boolean ended;

    Replica(Context context, ReplicaLog log, IntFunction<Fetcher> fetchers, Runnable wakeWaiters) {
        this.context = context;
        this.log = log;
        this.fetchers = fetchers;
        this.wakeWaiters = wakeWaiters;
    }

    ReplicaLog log() {
        return log;
    }

    boolean hasEnded() {
        return ended;
    }

    Optional<Leader> leader() {
        return role instanceof Leading leading && log.isOnline() ? Optional.of(leading.leader()) : Optional.empty();
    }

    /** Describes the log, if the partition has no leader and the controller may have to choose by it. */
    Optional<LogSummary> summary() {
        if (!(role instanceof AwaitingElection waiting) || !log.isOnline()) {
            return Optional.empty();
        }
        return Optional.of(new LogSummary(
                log.partition(),
                log.topicId(),
                waiting.leaderEpoch(),
                log.last().epoch(),
                log.startOffset(),
                log.endOffset()));
    }

    @Override
    public CompletableFuture<Void> place(Placement placement) {
        if (placement.leaderEpoch() == leaderEpoch) {
            leader().ifPresent(leader -> leader.place(placement));
            return completedFuture(null);
        }
        leaderEpoch = placement.leaderEpoch();
        return leaveRole().thenCompose(left -> syncIfPromised()).thenRun(() -> takeRole(placement));
    }

    @Override
    public boolean declinesToLead() {
        return role instanceof AwaitingElection;
    }

    @Override
    public void end() {
        ended = true;
        var unused = leaveRole();
    }

    @Override
    public long highWatermark() {
        return log.highWatermark();
    }

    @Override
    public SortedMap<Integer, Long> epochStarts(int most) {
        var starts = new TreeMap<Integer, Long>();
        Optional<EpochEnd> epoch = log.endOf(Integer.MAX_VALUE);
        for (int count = 0; count < most && epoch.isPresent(); count++) {
            Optional<EpochEnd> before = log.endOf(epoch.get().epoch() - 1);
            starts.put(epoch.get().epoch(), before.map(EpochEnd::endOffset).orElse(log.startOffset()));
            epoch = before;
        }
        return starts;
    }

    @Override
    public void leaderHas(long endOffset) {
        leader().ifPresent(leader -> leader.leaderHas(endOffset));
    }

    @Override
    public boolean knowsWhatIsCommitted() {
        return leader().filter(Leader::knowsWhatIsCommitted).isPresent();
    }

    @Override
    public boolean followersStartAtOrAfter(long offset) {
        return leader().filter(leader -> leader.followersStartAtOrAfter(offset)).isPresent();
    }

    @Override
    public CompletableFuture<OptionalLong> admit(Offer offer) {
        // One that has stopped leading is refused at the next step.
        ErrorCode error = leader().map(leader -> Acks.beforeAppend(offer.acksAll(), leader.placement()))
                .orElse(ErrorCode.NONE);
        return error == ErrorCode.NONE
                ? completedFuture(OptionalLong.empty())
                : failedFuture(new Refusal(error, "too few replicas of " + log.partition() + " are in sync"));
    }

    @Override
    public Optional<ErrorCode> verdict(long endOffset) {
        return leader().flatMap(leader -> Acks.afterAppend(endOffset, highWatermark(), leader.placement()));
    }

    CleanerPolicy cleanerPolicy() {
        return new CleanerPolicy() {
            @Override
            public long limit() {
                return highWatermark();
            }

            @Override
            public long tombstoneLimit() {
                return leader().map(Leader::cleanedByAll).orElseGet(log::cleanedByAll);
            }
        };
    }

    private CompletableFuture<Void> leaveRole() {
        Role old = role;
        role = new Idle();
        if (old instanceof Following following) {
            following.fetcher().remove(following.follower());
            return following.follower().stop();
        }
        return completedFuture(null);
    }

    /** A new role vouches for the whole log. If that is to mean "on disk", the old role's last writes must get there. */
    private CompletableFuture<Void> syncIfPromised() {
        return log.log().flushIfPromised().exceptionally(reportedByTheLog -> null);
    }

    private void takeRole(Placement placement) {
        if (ended) {
            return;
        }
        // A log is ahead of the controller if ZooKeeper was restored from an older backup. Leading would then make its
        // epochs fall, and following could cut what was committed. The controller hears of it, and elects again.
        if (placement.leader() == Placement.NO_LEADER || log.last().epoch() > placement.leaderEpoch()) {
            role = new AwaitingElection(placement.leaderEpoch());
            context.controller().newsChanged();
        } else if (placement.leader() == context.self()) {
            role = new Leading(new Leader(context, log, placement, wakeWaiters));
        } else {
            var follower = new Follower(context, log, placement);
            Fetcher fetcher = fetchers.apply(placement.leader());
            role = new Following(follower, fetcher);
            fetcher.add(follower);
        }
    }
}
