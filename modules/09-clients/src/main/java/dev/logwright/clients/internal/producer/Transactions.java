package dev.logwright.clients.internal.producer;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Retries;
import dev.logwright.clients.internal.group.Committed;
import dev.logwright.clients.internal.group.Member;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.EventLoop;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AddOffsetsToTxn;
import dev.logwright.wire.message.AddPartitionsToTxn;
import dev.logwright.wire.message.EndTxn;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A producer's transactions, one after another. One call is made at a time, and one that is out of turn throws {@code
 * IllegalStateException}. A future fails with {@code INVALID_PRODUCER_EPOCH} only if the producer has been fenced.
 */
public final class Transactions {
    private static final String COMMIT = "commit the transaction";
    private static final String ABORT = "abort the transaction";

    private enum Phase {
        NEW("transactions have not been initialized"),
        IDLE("no transaction is open"),
        OPEN("a transaction is open"),
        COMMITTING("a commit has no answer yet, so call commitTransaction again"),
        ABORTING("the transaction must be aborted");

        private final String description;

        Phase(String description) {
            this.description = description;
        }
    }

    private final EventLoop loop;
    private final TransactionCalls calls;
    private final Retries retries;
    private final Supplier<CompletableFuture<Void>> flush;
    private Phase phase = Phase.NEW;
    private Epoch epoch = new Epoch(-1, (short) -1);
    private OpenTransaction open;
    private CompletableFuture<Void> lastCall = completedFuture(null);

    /** Why this producer can do nothing more, once that is so. */
    private @Nullable ClientFailure fatal;

    Transactions(EventLoop loop, TransactionCalls calls, Retries retries, Supplier<CompletableFuture<Void>> flush) {
        this.loop = loop;
        this.calls = calls;
        this.retries = retries;
        this.flush = flush;
        open = new OpenTransaction(loop, calls, epoch);
    }

    /** Fences every earlier producer with this id, and waits until what it left open has been finished. */
    public CompletableFuture<Void> init() {
        String action = "initialize transactions";
        return inTurn(action, EnumSet.of(Phase.NEW), () -> renew(action).thenRun(() -> phase = Phase.IDLE));
    }

    public CompletableFuture<Void> begin() {
        String action = "begin a transaction";
        return inTurn(action, EnumSet.of(Phase.IDLE), () -> {
            CompletableFuture<Void> clean = epoch.isSpent() ? renew(action) : completedFuture(null);
            return clean.thenRun(() -> {
                open = new OpenTransaction(loop, calls, epoch);
                phase = Phase.OPEN;
            });
        });
    }

    public CompletableFuture<Void> sendOffsets(Map<TopicPartition, Committed> offsets, Member member) {
        String action = "send offsets";
        return inTurn(
                action,
                EnumSet.of(Phase.OPEN),
                () -> unlessSpoiled(
                                action,
                                () -> offsets.isEmpty()
                                        ? completedFuture(null)
                                        : open.sendOffsets(offsets, member, retries))
                        .exceptionallyCompose(failure -> requireAbort(action, ClientFailure.from(failure))));
    }

    /** After a failure that is in doubt, call this again. After any other, abort. */
    public CompletableFuture<Void> commit() {
        return inTurn(COMMIT, EnumSet.of(Phase.OPEN, Phase.COMMITTING), () -> {
            phase = Phase.COMMITTING;
            return flush.get()
                    .thenCompose(flushed -> unlessSpoiled(COMMIT, () -> end(COMMIT, true)))
                    .thenRun(() -> phase = Phase.IDLE)
                    .exceptionallyCompose(failure -> commitFailed(ClientFailure.from(failure)));
        });
    }

    /** It always ends in a new epoch, since batches that were given up have left gaps in the numbers. */
    public CompletableFuture<Void> abort() {
        return inTurn(ABORT, EnumSet.of(Phase.OPEN, Phase.ABORTING), () -> {
            phase = Phase.ABORTING;
            open.spoil(new ClientFailure(ErrorCode.INVALID_TXN_STATE, "the transaction has been aborted"));
            return flush.get()
                    .thenCompose(flushed -> end(ABORT, false))
                    // A refusal means that nothing of ours is open. Asking for an epoch finds out why.
                    .exceptionallyCompose(
                            failure -> ClientFailure.from(failure).error().isRetriable()
                                    ? failedFuture(failure)
                                    : completedFuture(null))
                    .thenCompose(ended -> renew(ABORT))
                    .thenRun(() -> phase = Phase.IDLE);
        });
    }

    /** Notes that a record was refused before it reached the core, so that its transaction cannot commit without it. */
    public void recordFailed(ClientFailure failure) {
        if (phase == Phase.OPEN) {
            open.spoil(failure);
        }
    }

    /** Returns why no record may be added now, if none may. */
    Optional<ClientFailure> refusal() {
        return phase == Phase.OPEN
                ? Optional.empty()
                : Optional.of(
                        fatal != null ? fatal : new ClientFailure(ErrorCode.INVALID_TXN_STATE, phase.description));
    }

    OpenTransaction current() {
        return open;
    }

    Epoch epoch() {
        return epoch;
    }

    private CompletableFuture<Void> inTurn(String action, Set<Phase> allowed, Supplier<CompletableFuture<Void>> work) {
        if (fatal != null) {
            return failFor(fatal, action);
        }
        if (!lastCall.isDone() || !allowed.contains(phase)) {
            String reason = lastCall.isDone() ? phase.description : "another call has not finished";
            throw new IllegalStateException("cannot " + action + ": " + reason);
        }
        lastCall = work.get();
        return lastCall;
    }

    private CompletableFuture<Void> unlessSpoiled(String action, Supplier<CompletableFuture<Void>> work) {
        return open.spoiledBy()
                .map(cause -> CompletableFuture.<Void>failedFuture(new ClientFailure(
                        cause.error(), "Could not " + action + ", since a part of it failed. " + cause.getMessage())))
                .orElseGet(work);
    }

    private CompletableFuture<Void> end(String action, boolean commit) {
        Epoch own = epoch;
        return open.isEmpty() ? completedFuture(null) : retries.run(action, () -> calls.end(own, commit));
    }

    /**
     * Works out what can be said of a commit that has failed. If one of its attempts went unanswered, that one may have
     * worked. A new epoch would wipe out the coordinator's memory of the outcome, so none is taken while that can be asked.
     */
    private CompletableFuture<Void> commitFailed(ClientFailure failure) {
        if (!epoch.hasUnanswered(EndTxn.API)) {
            return requireAbort(COMMIT, failure);
        }
        if (failure.error().isRetriable()) {
            return failedFuture(failure.inDoubt(true));
        }
        // A stale epoch suggests that the transaction timed out. But a late request to add something opens an empty
        // transaction, and it may be that one which timed out, after ours was committed.
        boolean mayAddLate = epoch.hasUnanswered(AddPartitionsToTxn.API) || epoch.hasUnanswered(AddOffsetsToTxn.API);
        if (failure.error() != ErrorCode.INVALID_PRODUCER_EPOCH || mayAddLate) {
            String reason = "the coordinator no longer knows whether the last transaction was committed";
            fatal = new ClientFailure(ErrorCode.INVALID_TXN_STATE, reason, failure).inDoubt(true);
            return failFor(fatal, COMMIT);
        }
        return renew(COMMIT)
                .exceptionallyCompose(
                        unknown -> failedFuture(ClientFailure.from(unknown).inDoubt(true)))
                .thenCompose(renewed -> requireAbort(COMMIT, timedOut(COMMIT)));
    }

    /** A stale epoch means a rival, or else only a timeout. The coordinator gives a new one in the second case. */
    private CompletableFuture<Void> requireAbort(String action, ClientFailure failure) {
        phase = Phase.ABORTING;
        open.spoil(failure);
        return failure.error() == ErrorCode.INVALID_PRODUCER_EPOCH
                ? renew(action).thenCompose(renewed -> failedFuture(timedOut(action)))
                : failedFuture(failure.inDoubt(false));
    }

    /** Moves to the next epoch. If that is refused, a rival has the transactional id. */
    private CompletableFuture<Void> renew(String action) {
        Epoch old = epoch;
        return retries.run(action, () -> calls.nextEpoch(old))
                .thenAccept(given -> epoch = given)
                .exceptionallyCompose(failure -> {
                    if (ClientFailure.from(failure).error() != ErrorCode.INVALID_PRODUCER_EPOCH) {
                        return failedFuture(failure);
                    }
                    String reason = "this producer has been fenced by a newer one with the same transactional.id";
                    fatal = new ClientFailure(ErrorCode.INVALID_PRODUCER_EPOCH, reason)
                            .inDoubt(phase == Phase.COMMITTING);
                    return failFor(fatal, action);
                });
    }

    private static CompletableFuture<Void> failFor(ClientFailure reason, String action) {
        return failedFuture(reason.prevented(action).inDoubt(reason.isInDoubt()));
    }

    private static ClientFailure timedOut(String action) {
        String reason = "the coordinator has aborted it, because it was open for longer than transaction.timeout.ms";
        return new ClientFailure(ErrorCode.INVALID_TXN_STATE, reason).prevented(action);
    }
}
