package dev.logwright.clients.internal.producer;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Produce;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * One partition's way out. Only its oldest batch can succeed, fail or go again, which is what keeps the records in
 * order. Later batches stay in the accumulator meanwhile, and grow.
 *
 * <p>When they pile up, a few <em>ride</em> behind the oldest, to share its wait for the replicas. Their stamps let the
 * leader take them only in order. A rider that is answered before its turn goes again, alone.
 */
final class Outbox {
    private final TopicPartition partition;
    private final ProducerSettings settings;
    private final Accumulator<PendingRecord> accumulator;
    private final Numbering numbering;

    /** Who waits for how many records to have finished. */
    private final TreeMap<Long, CompletableFuture<Void>> flushes = new TreeMap<>();

    /** The oldest batch, and then its riders. */
    private final Deque<ProducerBatch> batches = new ArrayDeque<>();

    private long appended;
    private long finished;

    /** The requests in flight. If their batches expire, the next must still wait for them to end. */
    private int unanswered;

    /** When the last batch was acknowledged, unless another has been sent since. */
    private long acknowledgedAt = Long.MIN_VALUE;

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
        ProducerBatch batch = batches.peekFirst();
        return batch == null
                ? accumulator.readyAt(partition)
                : Math.min(sendAt(batch), batch.delivery().deadline());
    }

    /** Fails the batches that are out of time, and returns whether one may be sent now. */
    boolean prepare(long now) {
        while (dueAt() <= now) {
            if (batches.isEmpty()) {
                takeBatch();
            } else if (batches.getFirst().delivery().deadline() <= now) {
                giveUp(lastFailure.prevented(action(), settings.deliveryTimeoutMillis()));
            } else if (numbering.veto().isPresent()) {
                giveUp(numbering.veto().orElseThrow().prevented(action()));
            } else {
                return true;
            }
        }
        return false;
    }

    /** Begins to wait for a leader or for a stamp, which uses up none of the batch's retries. */
    void beginSearching() {
        unanswered++;
    }

    void found() {
        unanswered--;
    }

    void foundNothing(ClientFailure failure, long now) {
        unanswered--;
        lastFailure = failure;
        searchAgainAt = now + settings.client().retryBackoffMillis();
        if (!batches.isEmpty() && !failure.error().isRetriable()) {
            giveUp(failure.prevented(action()));
        }
    }

    /** Begins an attempt for each batch that it returns, in order. {@link #succeeded} or {@link #failed} must end each. */
    List<ProducerBatch> beginSending(long now) {
        List<ProducerBatch> leaving = List.of(batches.getFirst());
        // A leader takes any number from a producer that it does not know. So riders follow only a batch that was
        // already waiting when the leader acknowledged the one before.
        if (batches.size() == 1 && batches.getFirst().acceptedAt() <= acknowledgedAt) {
            while (batches.size() <= numbering.riders() && accumulator.readyAt(partition) <= now) {
                takeBatch();
            }
            leaving = List.copyOf(batches);
        }
        acknowledgedAt = Long.MIN_VALUE;
        for (ProducerBatch batch : leaving) {
            if (!batch.isStamped()) {
                batch.stamp(numbering.take(partition, batch.recordCount()));
            }
            batch.delivery().sent();
            unanswered++;
        }
        return leaving;
    }

    void succeeded(ProducerBatch sent, Produce.PartitionResponse answer, long now) {
        unanswered--;
        if (sent.equals(batches.peekFirst())) {
            lastFailure = ClientFailure.noAnswer();
            acknowledgedAt = now;
            finishOldest(done -> done.succeed(answer));
        } else {
            sent.goAgain(/* mayBeWritten= */ true, now);
        }
    }

    void failed(ProducerBatch sent, ClientFailure failure, long now) {
        unanswered--;
        acknowledgedAt = Long.MIN_VALUE;
        ErrorCode error = failure.error();
        if (error.isRetriable()) {
            lastFailure = failure;
        }
        if (!sent.equals(batches.peekFirst()) || !sent.isStamped()) {
            // It has expired meanwhile, or it rode behind a batch that failed, and is not to blame.
            sent.goAgain(!Delivery.provesUnwritten(error), now);
        } else if (numbering.attemptFailed(partition, error)) {
            batches.forEach(ProducerBatch::unstamp);
            if (!sent.goAgain(/* mayBeWritten= */ false, now)) {
                giveUp(failure.prevented(action()));
            }
        } else if (!sent.delivery().failed(error, now)) {
            giveUp(failure.prevented(action()));
        }
    }

    private void takeBatch() {
        batches.addLast(new ProducerBatch(partition, settings, accumulator.take(partition)));
    }

    private long sendAt(ProducerBatch next) {
        return unanswered > 0
                ? Alarm.NEVER
                : Math.max(searchAgainAt, next.delivery().nextAttemptAt());
    }

    /**
     * Fails the oldest batch, whose riders can then never be taken under their stamps. If it is surely not in the log,
     * nor are they, and they get new ones. Otherwise they fail too, since a new stamp might store them twice.
     */
    private void giveUp(ClientFailure failure) {
        ProducerBatch oldest = batches.getFirst();
        if (oldest.isStamped()) {
            numbering.abandoned(partition);
        }
        acknowledgedAt = Long.MIN_VALUE;
        if (!oldest.delivery().isInDoubt()) {
            batches.forEach(ProducerBatch::unstamp);
        }
        finishOldest(done -> done.fail(failure));
        while (!batches.isEmpty() && batches.getFirst().isStamped()) {
            var behind = new ClientFailure(failure.error(), "it was sent behind a batch that has failed", failure);
            finishOldest(done -> done.fail(behind.prevented(action())));
        }
    }

    private void finishOldest(Consumer<ProducerBatch> tellSenders) {
        ProducerBatch done = batches.removeFirst();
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
