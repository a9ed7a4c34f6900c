package dev.logwright.semantics.coordinator;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.groups.CoordinatorLog;
import dev.logwright.groups.CoordinatorShard;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Timer;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The transactions of one partition of {@code __transaction_state}, under one leader epoch. It finishes whatever the log
 * shows as decided, and does not care whether it or a predecessor decided it.
 *
 * <p>To <em>review</em> an id is to take the step that no producer will ask for: abort a transaction that has timed out,
 * send the markers of one that is decided, or record that they have all been written.
 */
final class Shard implements CoordinatorShard {
    private static final Logger LOG = LoggerFactory.getLogger(Shard.class);
    private static final int WRITE_TIMEOUT_MILLIS = 5_000;
    private static final long REVIEW_INTERVAL_MILLIS = 200;

    private final Environment environment;
    private final Peers peers;
    private final CoordinatorLog log;
    private final TransactionStore store = new TransactionStore();

    /** For each id that is being written, how far the log must be read for the outcome to be known. */
    private final Map<String, Long> settledAt = new TreeMap<>();

    /** By id, for the transactions that are in their second phase. */
    private final Map<String, MarkerRound> rounds = new TreeMap<>();

    private @Nullable Timer nextReview;
    private boolean closed;

    Shard(Environment environment, Partitions partitions, TopicPartition id, int epoch, Peers peers) {
        this.environment = environment;
        this.peers = peers;
        log = new CoordinatorLog(environment.loop(), partitions, id, epoch, store::apply);
        log.load(this::reviewAll);
    }

    @Override
    public int epoch() {
        return log.epoch();
    }

    @Override
    public long sizeInBytes() {
        return store.sizeInBytes();
    }

    /** Returns what has been committed about an id, or throws the {@link Refusal} that tells a client what to do. */
    Optional<Transaction> committed(String id) {
        catchUp();
        return store.get(id);
    }

    /**
     * As {@link #committed}, but refuses while a write for the id is under way. A decision made on the state before that
     * write would overwrite it.
     */
    Optional<Transaction> settled(String id) {
        Optional<Transaction> state = committed(id);
        if (settledAt.containsKey(id)) {
            throw new Refusal(ErrorCode.CONCURRENT_TRANSACTIONS, "the last change to " + id + " is still being stored");
        }
        return state;
    }

    /** Stores the next state of a {@link #settled} id, or forgets the id. */
    CompletableFuture<Void> write(String id, @Nullable Transaction next) {
        RecordBatch batch = new BatchBuilder(Compression.NONE)
                .append(
                        environment.clock().wallMillis(),
                        StateFormat.key(id),
                        next == null ? null : StateFormat.value(next))
                .build();
        if (batch.sizeInBytes() > log.maxBatchBytes()) {
            throw new Refusal(ErrorCode.POLICY_VIOLATION, "the transaction has too many partitions to be stored");
        }
        settledAt.put(id, Long.MAX_VALUE);
        reviewLater();
        return log.write(batch, null, WRITE_TIMEOUT_MILLIS, end -> settledAt.put(id, end))
                .thenRun(() -> environment.loop().execute(() -> review(id)));
    }

    void forgetIdleSince(long time) {
        for (String id : store.idleSince(time)) {
            inBackground(
                    () -> settled(id).filter(state -> state.updatedAt() < time).isPresent()
                            ? write(id, null)
                            : completedFuture(null));
        }
    }

    @Override
    public void close() {
        closed = true;
        log.close();
        rounds.values().forEach(MarkerRound::abandon);
    }

    private void catchUp() {
        long read = log.catchUp();
        settledAt.values().removeIf(end -> end <= read);
    }

    /** Runs on a timer, because nothing tells us when a transaction times out, or a write that timed out is committed. */
    private void reviewAll() {
        nextReview = null;
        inBackground(() -> {
            catchUp();
            return completedFuture(null);
        });
        store.unfinished().forEach(this::review);
        if (!store.unfinished().isEmpty() || !settledAt.isEmpty()) {
            reviewLater();
        }
    }

    private void reviewLater() {
        if (nextReview == null && !closed) {
            nextReview = environment.loop().schedule(REVIEW_INTERVAL_MILLIS, this::reviewAll);
        }
    }

    private void review(String id) {
        inBackground(() -> settled(id).map(state -> moveOn(id, state)).orElseGet(() -> completedFuture(null)));
    }

    private CompletableFuture<Void> moveOn(String id, Transaction state) {
        long now = environment.clock().wallMillis();
        if (state.hasTimedOut(now)) {
            LOG.info(
                    "Aborting the transaction of producer {}, which has been open for more than {} ms",
                    state.owner().producerId(),
                    state.timeoutMillis());
            return write(id, state.fenced(state.owner(), now));
        }
        if (state.status().isPreparing()) {
            MarkerRound round = rounds.computeIfAbsent(
                    id, none -> new MarkerRound(environment.loop(), peers, state, epoch(), () -> review(id)));
            if (round.isDone()) {
                rounds.remove(id);
                return write(id, state.completed(now));
            }
        }
        return completedFuture(null);
    }

    /** What cannot be done now is tried again at the next review. */
    private void inBackground(Supplier<CompletableFuture<Void>> work) {
        environment
                .loop()
                .when(Refusal.answering(() -> work.get().thenApply(done -> true), refusal -> false), outcome -> {});
    }
}
