package dev.logwright.clients.internal.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A consumer's group: a place to keep its offsets, and once it subscribes, the source of its partitions. */
public final class Group {
    private static final Logger LOG = LoggerFactory.getLogger(Group.class);

    private final Context context;
    private final Holdings holdings;
    private final Runnable onChange;
    private final Alarm alarm;
    private final Standing standing;
    private final Topics topics;
    private final Membership membership;
    private final Heartbeats heartbeats;
    private final OffsetCalls offsets;
    private final Committer committer;
    private final Rebalancer rebalancer;
    private long autoCommitAt = Long.MIN_VALUE;

    /** Null, except while the consumer is unsubscribing. It completes when the last partition has been given up. */
    private @Nullable CompletableFuture<Void> unsubscribing;

    /** Completes when the latest unsubscription has ended in leaving the group. */
    private CompletableFuture<Void> left = completedFuture(null);

    /** {@code onChange} is run whenever the answer to {@link #mayRead} or {@link #hasFailure} may have changed. */
    public Group(Context context, Holdings holdings, Runnable onChange) {
        this.context = context;
        this.holdings = holdings;
        this.onChange = onChange;
        alarm = new Alarm(context.environment(), this::step);
        var coordinator =
                new Coordinator(context.environment(), context.client(), context.group(), context.bootstrap());
        standing = new Standing(context, alarm::ring);
        topics = new Topics(context, standing);
        membership = new Membership(context.environment().loop(), context.group(), coordinator, standing, topics);
        heartbeats = new Heartbeats(context, coordinator, standing, membership);
        offsets = new OffsetCalls(context.group(), coordinator);
        committer = new Committer(context, offsets, standing);
        rebalancer = new Rebalancer(context, standing, membership, topics, holdings, committer, alarm::ring);
    }

    public void subscribe(Collection<String> names, Handover.Listener listener) {
        prepareToSubscribe(listener);
        topics.subscribe(names);
    }

    public void subscribe(Pattern pattern, Handover.Listener listener) {
        prepareToSubscribe(listener);
        topics.subscribe(pattern);
    }

    /** Whether the group decides the consumer's partitions. That lasts until it has given up the last of them. */
    public boolean isSubscribed() {
        return topics.isSubscribed() || unsubscribing != null;
    }

    public SortedSet<String> subscription() {
        return topics.names();
    }

    public Member member() {
        GroupSettings group = context.group();
        return standing.isMember()
                ? new Member(group.id(), standing.generation(), standing.memberId(), group.instanceId(), false)
                : new Member(group.id(), standing.generation(), "", null, isSubscribed());
    }

    /** Marks the time in which the application waits for records, and so has finished with the earlier ones. */
    public void beginPoll() {
        heartbeats.beginPoll();
        advance();
    }

    public void endPoll() {
        heartbeats.endPoll();
    }

    /** Whether records may be handed to the application now. */
    public boolean mayRead() {
        return !rebalancer.isHandingOver() && (!isSubscribed() || (standing.isMember() && unsubscribing == null));
    }

    /** A failure waits until the application has heard that it has lost its partitions, if it has. */
    public boolean hasFailure() {
        return standing.hasFailure()
                && (standing.isMember() || holdings.partitions().isEmpty());
    }

    public void throwFailure() {
        if (hasFailure()) {
            standing.throwFailure();
        }
    }

    /**
     * Commits, and keeps trying for as long as nobody else can have been given the partitions. A member may commit for
     * others' partitions, as in Kafka, but not across a rebalance.
     */
    public CompletableFuture<Void> commit(Map<TopicPartition, Committed> positions) {
        if (!isSubscribed()) {
            return committer.commit(positions, () -> !standing.isMember());
        }
        BooleanSupplier held = () -> holdings.partitions().containsAll(positions.keySet());
        if (!held.getAsBoolean()) {
            return committer.commit(positions, standing.whileSettled());
        }
        BooleanSupplier member = standing.whileMember();
        return committer.commit(positions, () -> member.getAsBoolean() && held.getAsBoolean());
    }

    /** Makes one attempt, after the commits that are under way. Partitions with no offset are left out. */
    public CompletableFuture<SortedMap<TopicPartition, Committed>> committed(Collection<TopicPartition> partitions) {
        return committer.drained().thenCompose(done -> offsets.fetch(partitions));
    }

    /** Gives up all partitions, and leaves the group. It commits nothing, since records may be half processed. */
    public CompletableFuture<Void> unsubscribe() {
        if (unsubscribing == null && topics.isSubscribed()) {
            topics.subscribe(List.of());
            unsubscribing = new CompletableFuture<>();
            left = unsubscribing.thenCompose(empty -> membership.leave());
            alarm.ring();
        }
        return left;
    }

    /** Commits if that is automatic, waits for all commits, and leaves the group. */
    public CompletableFuture<Void> close() {
        return CompletableFuture.allOf(autoCommit(), committer.drained(), unsubscribe());
    }

    private void prepareToSubscribe(Handover.Listener listener) {
        if (unsubscribing != null || (!isSubscribed() && !holdings.partitions().isEmpty())) {
            throw new IllegalStateException(
                    "this consumer cannot subscribe until it has unsubscribed from what it reads");
        }
        rebalancer.listen(listener);
        alarm.ring();
    }

    private void step() {
        heartbeats.keepUp();
        committer.wake();
        advance();
        onChange.run();
    }

    /** Rebalances and automatic commits wait for a poll, when the application has finished with its records. */
    private void advance() {
        if (unsubscribing != null) {
            giveUpAll(unsubscribing);
        } else if (heartbeats.isPolling()) {
            if (isSubscribed()) {
                long nextLook = topics.watch(alarm::ring);
                long nextStep = rebalancer.step(this::autoCommit);
                alarm.ringAt(Math.min(nextLook, nextStep));
            }
            autoCommitIfDue();
        }
    }

    private void giveUpAll(CompletableFuture<Void> whenEmpty) {
        if (holdings.partitions().isEmpty() && !rebalancer.isHandingOver()) {
            unsubscribing = null;
            topics.stopLeading();
            whenEmpty.complete(null);
        } else {
            rebalancer.step(() -> completedFuture(null));
        }
    }

    private void autoCommitIfDue() {
        if (!context.group().autoCommit()) {
            return;
        }
        if (autoCommitAt <= context.now()) {
            autoCommitAt = context.now() + context.group().autoCommitMillis();
            if (committer.isIdle() && mayRead()) {
                var unused = autoCommit();
            }
        }
        alarm.ringAt(autoCommitAt);
    }

    /** Never fails: the worst that comes of a lost commit is that records are read again. */
    private CompletableFuture<Void> autoCommit() {
        if (!context.group().autoCommit() || (isSubscribed() && !standing.isMember())) {
            return completedFuture(null);
        }
        return commit(holdings.positions()).exceptionally(failure -> {
            LOG.warn("{}", ClientFailure.from(failure).getMessage());
            return null;
        });
    }
}
