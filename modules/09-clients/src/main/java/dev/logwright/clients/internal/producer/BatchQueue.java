package dev.logwright.clients.internal.producer;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One partition's batches, oldest first. Only the oldest is ever sent, and it stays at the head until it has succeeded,
 * failed or expired: that is what keeps the records in order. It does no I/O and reads no clock.
 */
final class BatchQueue {
    private final TopicPartition partition;
    private final ProducerSettings settings;
    private final int batchLimit;
    private final Deque<ProducerBatch> batches = new ArrayDeque<>();
    private @Nullable ProducerBatch hurried;
    private boolean busy;
    private long retryAt = Long.MIN_VALUE;
    private ClientFailure lastFailure = ClientFailure.noAnswer();

    BatchQueue(TopicPartition partition, ProducerSettings settings) {
        this.partition = partition;
        this.settings = settings;
        this.batchLimit = Math.min(settings.batchSize(), settings.maxRequestSize());
    }

    TopicPartition partition() {
        return partition;
    }

    void append(PendingRecord record) {
        if (batches.isEmpty() || !batches.getLast().tryAppend(record, batchLimit)) {
            batches.addLast(new ProducerBatch(partition, settings.compression(), record));
        }
    }

    /** Lets no batch that exists now linger. The result completes when all of them have finished. */
    CompletableFuture<Void> hurry() {
        hurried = batches.peekLast();
        return hurried == null ? completedFuture(null) : hurried.finished();
    }

    /** When the oldest batch may be sent. */
    long readyAt() {
        ProducerBatch oldest = batches.peekFirst();
        if (oldest == null || busy) {
            return Alarm.NEVER;
        }
        boolean lingers = batches.size() == 1 && oldest.hasRoom(batchLimit) && !oldest.equals(hurried);
        return Math.max(retryAt, oldest.createdAt() + (lingers ? settings.lingerMillis() : 0));
    }

    /** When the oldest batch runs out of time. */
    long expiresAt() {
        return batches.isEmpty() ? Alarm.NEVER : batches.getFirst().createdAt() + settings.deliveryTimeoutMillis();
    }

    /** Fails the batches that are out of time. If one is in flight, the next must still wait for that to end. */
    void expire(long now) {
        while (expiresAt() <= now) {
            batches.removeFirst().fail(lastFailure.prevented(action(), settings.deliveryTimeoutMillis()));
        }
    }

    /** Begins an attempt, which {@link #succeeded}, {@link #failed} or {@link #postponed} must end. */
    ProducerBatch begin() {
        busy = true;
        return batches.getFirst();
    }

    /** The attempt sent nothing, and the next may begin at once. */
    void postponed() {
        busy = false;
    }

    void succeeded(ProducerBatch batch, long baseOffset) {
        busy = false;
        lastFailure = ClientFailure.noAnswer();
        if (removeIfOldest(batch)) {
            batch.succeed(baseOffset);
        }
    }

    void failed(ProducerBatch batch, ClientFailure failure, long now) {
        busy = false;
        if (failure.error().isRetriable()) {
            lastFailure = failure;
            retryAt = now + settings.client().retryBackoffMillis();
        } else if (removeIfOldest(batch)) {
            batch.fail(failure.prevented(action()));
        }
    }

    /** A batch that is no longer at the head expired while it was in flight, and its sender has been told. */
    private boolean removeIfOldest(ProducerBatch batch) {
        return batch.equals(batches.peekFirst()) && batches.remove(batch);
    }

    private String action() {
        return "send to " + partition;
    }
}
