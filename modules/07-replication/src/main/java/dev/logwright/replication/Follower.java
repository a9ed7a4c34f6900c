package dev.logwright.replication;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.catalog.Placement;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.replication.ReplicaFetch.Answer;
import dev.logwright.replication.ReplicaFetch.Position;
import dev.logwright.runtime.Failures;
import dev.logwright.storage.StorageException;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One replica for the length of one leader epoch in which it follows. */
final class Follower implements CopyTarget {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
    private static final long REST_AFTER_TROUBLE_MILLIS = 1_000;

    private final Context context;
    private final ReplicaLog log;
    private final int leaderEpoch;
    /** All that the latest answer has set going. */
    private CompletableFuture<Void> work = completedFuture(null);

    /** Completes when that answer's batches are as safe as the flush settings ask. */
    private CompletableFuture<Void> durable = completedFuture(null);

    /** The deletion of what the leader has deleted, of which there is one at a time. */
    private CompletableFuture<Void> trimming = completedFuture(null);

    private long restUntil = Long.MIN_VALUE;
    private boolean stopped;

    /**
     * Tombstones wait only for replicas. A broker that a move adds may still have a log from an earlier time as one, with
     * values whose tombstones have come and gone since, or transactions whose markers have.
     */
    private boolean mayHaveMissedTombstones;

    Follower(Context context, ReplicaLog log, Placement placement) {
        this.context = context;
        this.log = log;
        leaderEpoch = placement.leaderEpoch();
        mayHaveMissedTombstones = placement.move().adding().contains(context.self())
                && log.log().config().cleanupPolicy().compacts();
    }

    TopicPartition partition() {
        return log.partition();
    }

    boolean wantsToFetch() {
        return log.isOnline() && context.now() >= restUntil;
    }

    Position position() {
        return new Position(
                log.partition(),
                log.topicId(),
                leaderEpoch,
                log.last(),
                log.startOffset(),
                log.log().cleanedOffset());
    }

    /** Acts on the leader's answer. The next fetch must wait for this, since it will vouch for what was copied. */
    CompletableFuture<Void> take(Answer answer) {
        if (!stopped) {
            work = completedFuture(answer).thenCompose(this::actOn).exceptionally(this::restAfter);
        }
        return work;
    }

    /** Takes no more answers. The future completes when the log has been left alone. */
    CompletableFuture<Void> stop() {
        stopped = true;
        return work;
    }

    @Override
    public long endOffset() {
        return log.endOffset();
    }

    @Override
    public void append(RecordBatch batch) {
        var acknowledgeable = log.appendCopy(batch);
        durable = durable.thenCompose(earlier -> acknowledgeable);
    }

    /** Recovery takes a gap in the offsets for damage, so an empty batch fills it. Compaction never removes an epoch's start. */
    @Override
    public void skipTo(long offset, RecordBatch following) {
        int last = log.last().epoch();
        int epoch = last == EpochEnd.NO_EPOCH ? following.header().leaderEpoch() : last;
        while (endOffset() < offset) {
            append(RecordBatch.filler(endOffset(), offset, epoch, following.maxTimestamp()));
        }
    }

    private CompletableFuture<Void> actOn(Answer answer) {
        if (answer.error() == ErrorCode.OFFSET_OUT_OF_RANGE) {
            LOG.info(
                    "{} starts again at offset {}, where its leader's log does", log.partition(), answer.startOffset());
            String producers = answer.producers();
            return log.startAgainAt(answer.startOffset()).thenCompose(emptied -> log.adoptProducers(producers));
        }
        if (answer.error() == ErrorCode.KAFKA_STORAGE_ERROR) {
            rest();
        }
        if (answer.error() != ErrorCode.NONE) {
            // One of us has yet to hear from the controller. The leader holds the fetch meanwhile, so we do not spin.
            return completedFuture(null);
        }
        if (answer.hasObjection()) {
            long cut = Divergence.cutFor(log, answer.objection());
            LOG.info("{} cuts off offsets {} to {}, which its leader lacks", log.partition(), cut, endOffset() - 1);
            return log.truncateTo(cut);
        }
        // It is safe to empty a log that lacks committed records, since no election depends on such a one.
        if (mayHaveMissedTombstones && log.startOffset() < endOffset() && endOffset() < answer.highWatermark()) {
            LOG.info("{} is copied afresh, since it may have missed tombstones", log.partition());
            return log.truncateTo(log.startOffset());
        }
        mayHaveMissedTombstones = false;
        List<RecordBatch> batches = answer.batches();
        return makeRoomFor(batches).thenCompose(ready -> copy(batches, answer));
    }

    /** The leader's log may start in the middle of a batch. We need the whole of it, and will trim our start after. */
    private CompletableFuture<Void> makeRoomFor(List<RecordBatch> batches) {
        if (batches.isEmpty()
                || batches.get(0).baseOffset() >= endOffset()
                || batches.get(0).recordCount() == 0) {
            return completedFuture(null);
        }
        if (log.startOffset() < endOffset()) {
            throw new IllegalStateException(log.partition() + " ends inside its leader's batch " + batches.get(0));
        }
        return log.startAgainAt(batches.get(0).baseOffset());
    }

    private CompletableFuture<Void> copy(List<RecordBatch> batches, Answer answer) {
        durable = completedFuture(null);
        CatchUp.copy(batches, this);
        log.setHighWatermark(CatchUp.highWatermark(log.highWatermark(), answer.highWatermark(), endOffset()));
        log.setCleanedByAll(answer.cleanedByAll());
        if (answer.startOffset() > log.startOffset() && trimming.isDone()) {
            // Not waited for, since it may be queued behind compaction.
            trimming = log.log().deleteRecordsBefore(answer.startOffset());
        }
        return durable;
    }

    private @Nullable Void restAfter(Throwable failure) {
        Throwable cause = Failures.cause(failure);
        if (cause instanceof CorruptBatchException) {
            LOG.warn("The leader of {} sent a damaged batch: {}", log.partition(), cause.getMessage());
        } else if (!(cause instanceof StorageException)) {
            throw new CompletionException(cause);
        }
        rest();
        return null;
    }

    private void rest() {
        restUntil = context.now() + REST_AFTER_TROUBLE_MILLIS;
    }
}
