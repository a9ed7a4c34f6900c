package dev.logwright.clients.internal.group;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Stores offsets with the coordinator. One request is in flight at a time, and carries all commits that are waiting,
 * the later overriding the earlier. So a retry can never put an old offset over a new one.
 */
final class Committer {
    /**
     * One call's offsets.
     *
     * @param unstored those that the coordinator has not accepted yet
     * @param rightful whether this consumer may still commit them, which is asked before each attempt
     */
    private record Commit(
            Map<TopicPartition, Committed> unstored, BooleanSupplier rightful, CompletableFuture<Void> result) {}

    private final Context context;
    private final EventLoop loop;
    private final OffsetCalls calls;
    private final Standing standing;
    private final Alarm alarm;
    private final List<Commit> waiting = new ArrayList<>();
    private boolean inFlight;
    private long retryAt = Long.MIN_VALUE;
    private ClientFailure lastFailure = ClientFailure.noAnswer();

    Committer(Context context, OffsetCalls calls, Standing standing) {
        this.context = context;
        this.loop = context.environment().loop();
        this.calls = calls;
        this.standing = standing;
        this.alarm = new Alarm(context.environment(), this::send);
    }

    CompletableFuture<Void> commit(Map<TopicPartition, Committed> offsets, BooleanSupplier rightful) {
        if (offsets.isEmpty()) {
            return completedFuture(null);
        }
        var commit = new Commit(new TreeMap<>(offsets), rightful, new CompletableFuture<>());
        long timeout = context.apiTimeoutMillis();
        Timer deadline = loop.schedule(timeout, () -> {
            ClientFailure reason =
                    standing.isJoining() ? ClientFailure.of(ErrorCode.REBALANCE_IN_PROGRESS) : lastFailure;
            commit.result().completeExceptionally(reason.prevented(action(), timeout));
        });
        waiting.add(commit);
        wake();
        return commit.result().whenComplete((done, failure) -> {
            deadline.cancel();
            waiting.removeIf(each -> each.result().isDone());
        });
    }

    boolean isIdle() {
        return waiting.isEmpty();
    }

    /** Completes when the commits that have been asked for so far have succeeded or failed. */
    CompletableFuture<Void> drained() {
        return CompletableFuture.allOf(waiting.stream().map(Commit::result).toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> null);
    }

    /** Looks again at what can be sent. */
    void wake() {
        if (!waiting.isEmpty()) {
            alarm.ringAt(Math.max(retryAt, context.now()));
        }
    }

    private void send() {
        if (inFlight) {
            return;
        }
        for (Commit commit : List.copyOf(waiting)) {
            if (!commit.rightful().getAsBoolean()) {
                fail(commit, new ClientFailure(ErrorCode.ILLEGAL_GENERATION, "the partitions are not this member's"));
            }
        }
        // During a join the generation is about to change, and the coordinator would refuse either one.
        if (waiting.isEmpty() || standing.isJoining()) {
            return;
        }
        List<Commit> sent = List.copyOf(waiting);
        var offsets = new TreeMap<TopicPartition, Committed>();
        sent.forEach(commit -> offsets.putAll(commit.unstored()));
        BooleanSupplier sameStanding = standing.whileSettled();
        inFlight = true;
        loop.when(
                calls.commit(standing, offsets),
                errors -> {
                    inFlight = false;
                    // A refusal from before a rebalance says nothing about the member as it is now.
                    if (sameStanding.getAsBoolean()) {
                        errors.values().stream()
                                .filter(OffsetCalls::concernsMembership)
                                .findFirst()
                                .ifPresent(error -> standing.refused(ClientFailure.of(error)));
                    }
                    sent.forEach(commit -> answered(commit, errors));
                    wake();
                },
                failure -> {
                    inFlight = false;
                    sent.forEach(commit -> retryOrFail(commit, ClientFailure.from(failure)));
                    wake();
                });
    }

    private void answered(Commit commit, Map<TopicPartition, ErrorCode> errors) {
        commit.unstored().keySet().removeIf(partition -> errors.get(partition) == ErrorCode.NONE);
        if (commit.unstored().isEmpty()) {
            lastFailure = ClientFailure.noAnswer();
            commit.result().complete(null);
        }
        for (TopicPartition partition : commit.unstored().keySet()) {
            ErrorCode error = errors.get(partition);
            if (error == ErrorCode.UNKNOWN_TOPIC_OR_PARTITION) {
                // Waiting for a deleted topic would hold up the rebalance that is to take it away.
                fail(commit, new ClientFailure(error, "there is no partition " + partition));
            } else {
                retryOrFail(commit, error == null ? ByTopic.leftOut() : ClientFailure.of(error));
            }
        }
    }

    private void retryOrFail(Commit commit, ClientFailure failure) {
        if (failure.error().isRetriable()) {
            lastFailure = failure;
            retryAt = context.now() + context.client().retryBackoffMillis();
        } else {
            fail(commit, failure);
        }
    }

    private void fail(Commit commit, ClientFailure failure) {
        commit.result().completeExceptionally(failure.prevented(action()));
    }

    private String action() {
        return "commit offsets for " + context.groupName();
    }
}
