package dev.logwright.clients.internal.producer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Produce;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One partition's way out. It holds one batch at a time, until that has succeeded, failed or expired: which is what
 * keeps the records in order. Later batches stay in the accumulator meanwhile, and grow.
 */
final class Outbox {
    private final TopicPartition partition;
    private final ProducerSettings settings;
    private final Accumulator<PendingRecord> accumulator;
    private final Numbering numbering;

    /** Who waits for how many records to have finished. */
    private final TreeMap<Long, CompletableFuture<Void>> flushes = new TreeMap<>();

    private long appended;
    private long finished;
    private @Nullable ProducerBatch batch;

    /** Whether a request is in flight. If its batch expires, the next must still wait for it to end. */
    private boolean busy;

    private long searchAgainAt = Long.MIN_VALUE;
    private ClientFailure lastFailure = ClientFailure.noAnswer();

    Outbox(
            TopicPartition partition,
            ProducerSettings settings,
            Accumulator<PendingRecord> accumulator,
            Numbering numbering) {
        this.partition = partition;
        this.settings = settings;
        this.accumulator = accumulator;
        this.numbering = numbering;
    }

    TopicPartition partition() {
        return partition;
    }

    void append(PendingRecord pending) {
        appended++;
        accumulator.append(partition, pending, pending.record().sizeInBatch(), pending.acceptedAt());
    }

    /** Completes after the future of every record appended so far, whether they succeeded or failed. */
    CompletableFuture<Void> drained() {
        return finished == appended
                ? completedFuture(null)
                : flushes.computeIfAbsent(appended, count -> new CompletableFuture<>());
    }

    /** When {@link #prepare} will next have something to do. */
    long dueAt() {
        return batch == null
                ? accumulator.readyAt(partition)
                : Math.min(sendAt(batch), batch.delivery().deadline());
    }

    /** Fails the batches that are out of time, and returns whether one may be sent now. */
    boolean prepare(long now) {
        while (dueAt() <= now) {
            if (batch == null) {
                batch = new ProducerBatch(partition, settings, accumulator.take(partition));
            } else if (batch.delivery().deadline() <= now) {
                fail(batch, lastFailure.prevented(action(), settings.deliveryTimeoutMillis()));
            } else if (numbering.veto().isPresent()) {
                fail(batch, numbering.veto().orElseThrow().prevented(action()));
            } else {
                return true;
            }
        }
        return false;
    }

    /** Begins to wait for a leader or for a stamp, which uses up none of the batch's retries. */
    void beginSearching() {
        busy = true;
    }

    void found() {
        busy = false;
    }

    void foundNothing(ClientFailure failure, long now) {
        busy = false;
        lastFailure = failure;
        searchAgainAt = now + settings.client().retryBackoffMillis();
        if (batch != null && !failure.error().isRetriable()) {
            fail(batch, failure.prevented(action()));
        }
    }

    /** Begins an attempt, which {@link #succeeded} or {@link #failed} must end. */
    ProducerBatch beginSending() {
        busy = true;
        if (!requireNonNull(batch).isStamped()) {
            batch.stamp(numbering.take(partition, batch.recordCount()));
        }
        batch.delivery().sent();
        return batch;
    }

    void succeeded(ProducerBatch sent, Produce.PartitionResponse answer) {
        busy = false;
        lastFailure = ClientFailure.noAnswer();
        finish(sent, done -> done.succeed(answer));
    }

    void failed(ProducerBatch sent, ClientFailure failure, long now) {
        busy = false;
        if (failure.error().isRetriable()) {
            lastFailure = failure;
        }
        ErrorCode error = failure.error();
        if (sent.equals(batch) && numbering.attemptFailed(partition, error)) {
            sent.unstamp();
            // To its delivery this is like a damaged batch: not written, and worth another attempt.
            error = ErrorCode.CORRUPT_MESSAGE;
        }
        if (!sent.delivery().failed(error, now)) {
            fail(sent, failure.prevented(action()));
        }
    }

    private long sendAt(ProducerBatch next) {
        return busy ? Alarm.NEVER : Math.max(searchAgainAt, next.delivery().nextAttemptAt());
    }

    private void fail(ProducerBatch failed, ClientFailure failure) {
        finish(failed, done -> {
            if (done.isStamped()) {
                numbering.abandoned(partition);
            }
            done.fail(failure);
        });
    }

    /** A batch that is no longer here expired while it was in flight, and its senders have been told. */
    private void finish(ProducerBatch done, Consumer<ProducerBatch> tellSenders) {
        if (!done.equals(batch)) {
            return;
        }
        batch = null;
        tellSenders.accept(done);
        finished += done.recordCount();
        while (!flushes.isEmpty() && flushes.firstKey() <= finished) {
            flushes.pollFirstEntry().getValue().complete(null);
        }
    }

    private String action() {
        return "send to " + partition;
    }
}
