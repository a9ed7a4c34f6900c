package dev.logwright.clients.internal.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.group.Handover.Kind;
import dev.logwright.pubsub.TopicPartition;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Makes the partitions that the consumer reads match those that it may read. It gives up what it must not keep, then
 * takes up what it has been granted, and then joins if it has to.
 *
 * <p>The two protocols differ in one line: before it joins, an eager member keeps nothing. A cooperative one keeps
 * everything, and finds out from its grant what it has to give up.
 */
final class Rebalancer {
    private final Context context;
    private final Standing standing;
    private final Membership membership;
    private final Topics topics;
    private final Holdings holdings;
    private final Committer committer;
    private final Runnable onChange;
    private Handover.Listener listener = handover -> completedFuture(null);
    private boolean handingOver;

    Rebalancer(
            Context context,
            Standing standing,
            Membership membership,
            Topics topics,
            Holdings holdings,
            Committer committer,
            Runnable onChange) {
        this.context = context;
        this.standing = standing;
        this.membership = membership;
        this.topics = topics;
        this.holdings = holdings;
        this.committer = committer;
        this.onChange = onChange;
    }

    void listen(Handover.Listener newListener) {
        listener = newListener;
    }

    boolean isHandingOver() {
        return handingOver;
    }

    /**
     * Takes the next step, if there is one, and returns when to be called again if nothing else changes.
     *
     * @param autoCommit what to do before partitions are given up
     */
    long step(Supplier<CompletableFuture<Void>> autoCommit) {
        if (handingOver || standing.isJoining() || standing.isAtRest()) {
            return Alarm.NEVER;
        }
        SortedSet<TopicPartition> held = holdings.partitions();
        SortedSet<TopicPartition> allowed = allowed(held);
        SortedSet<TopicPartition> surplus = without(held, allowed);
        if (!surplus.isEmpty()) {
            handOver(autoCommit.get().thenCompose(committed -> giveUp(surplus)));
        } else if (hasNothingToJoinFor()) {
            return Alarm.NEVER;
        } else if (standing.grant() != null) {
            standing.tookUpGrant();
            holdings.assign(allowed);
            handOver(tell(Kind.ASSIGNED, without(allowed, held)));
        } else if (standing.joinAt() <= context.now()) {
            membership.join(List.copyOf(held));
        } else {
            return standing.joinAt();
        }
        return Alarm.NEVER;
    }

    /** A member whose pattern no longer matches any topic still takes part, or its group would wait for it. */
    private boolean hasNothingToJoinFor() {
        return topics.names().isEmpty() && !(topics.isSubscribed() && standing.isMember());
    }

    /** Returns what the consumer may read now: a new grant, or else what it holds, unless it must let go of that. */
    private SortedSet<TopicPartition> allowed(SortedSet<TopicPartition> held) {
        var allowed = new TreeSet<TopicPartition>();
        if (standing.grant() != null) {
            allowed.addAll(standing.grant());
        } else if (standing.isMember()
                && (!standing.mustJoin() || context.group().isCooperative())) {
            allowed.addAll(held);
        }
        SortedSet<String> subscribed = topics.names();
        allowed.removeIf(partition -> !subscribed.contains(partition.topic()));
        return allowed;
    }

    /** The next owner starts from what is committed, so commits that are under way must end before the join. */
    private CompletableFuture<Void> giveUp(SortedSet<TopicPartition> partitions) {
        return tell(standing.isMember() ? Kind.REVOKED : Kind.LOST, partitions)
                .thenCompose(told -> committer.drained())
                .thenRun(() -> {
                    holdings.assign(without(holdings.partitions(), partitions));
                    standing.joinAgain();
                });
    }

    private CompletableFuture<Void> tell(Kind kind, SortedSet<TopicPartition> partitions) {
        // As a stage, so that the listener is never called from inside a step.
        var start = new CompletableFuture<Handover>();
        var handover = new Handover(kind, List.copyOf(partitions), standing.generation());
        context.environment().loop().execute(() -> start.complete(handover));
        return start.thenCompose(listener::on);
    }

    private void handOver(CompletableFuture<Void> handover) {
        handingOver = true;
        context.environment().loop().when(handover, done -> {
            handingOver = false;
            onChange.run();
        });
    }

    private static SortedSet<TopicPartition> without(SortedSet<TopicPartition> all, Collection<TopicPartition> some) {
        var rest = new TreeSet<>(all);
        rest.removeAll(some);
        return rest;
    }
}
