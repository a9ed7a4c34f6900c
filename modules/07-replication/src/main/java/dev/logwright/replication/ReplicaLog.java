package dev.logwright.replication;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.partition.DerivedState;
import dev.logwright.broker.partition.ProducerMemory;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.Log;
import dev.logwright.storage.StorageException;
import dev.logwright.storage.record.RecordBatch;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** A log, and what its replica knows of it in any role: where its epochs begin, and how much of it is committed. */
final class ReplicaLog implements EpochHistory, DerivedState {
    private final TopicPartition partition;
    private final UUID topicId;
    private final Log log;
    private final ProducerMemory producers;
    private LeaderEpochs epochs = new LeaderEpochs();
    private long highWatermark;
    private long cleanedByAll;

    ReplicaLog(TopicPartition partition, UUID topicId, Log log, ProducerMemory producers, long savedHighWatermark) {
        this.partition = partition;
        this.topicId = topicId;
        this.log = log;
        this.producers = producers;
        this.highWatermark = Math.min(savedHighWatermark, log.endOffset());
    }

    TopicPartition partition() {
        return partition;
    }

    UUID topicId() {
        return topicId;
    }

    Log log() {
        return log;
    }

    boolean isOnline() {
        return log.offlineReason().isEmpty();
    }

    @Override
    public long startOffset() {
        return log.startOffset();
    }

    @Override
    public long endOffset() {
        return log.endOffset();
    }

    @Override
    public Optional<EpochEnd> endOf(int epoch) {
        return epochs().endOf(epoch, endOffset());
    }

    /** Returns the epoch of the last batch, and the end of the log. */
    EpochEnd last() {
        return new EpochEnd(epochs().latest(), endOffset());
    }

    /** Only committed records are ever deleted, so it is at least the start. */
    long highWatermark() {
        return Math.max(highWatermark, startOffset());
    }

    void setHighWatermark(long offset) {
        highWatermark = offset;
    }

    void setCleanedByAll(long offset) {
        cleanedByAll = offset;
    }

    /** Returns how far every replica had compacted, when a leader last said. */
    long cleanedByAll() {
        return cleanedByAll;
    }

    @Override
    public CompletableFuture<Void> rebuild() {
        try {
            epochs = EpochSearch.in(log);
        } catch (StorageException e) {
            // A log that is offline has said so, and its replica will take no part in anything.
            if (isOnline()) {
                throw e;
            }
        }
        return completedFuture(null);
    }

    @Override
    public void appended(RecordBatch batch) {
        // As in epochs(), but for the log as it was before this batch.
        epochs.retain(startOffset(), batch.baseOffset());
        epochs.appended(batch.header().leaderEpoch(), batch.baseOffset());
    }

    /** Appends a batch from the leader. The future completes once the flush settings let a fetch vouch for it. */
    CompletableFuture<Void> appendCopy(RecordBatch batch) {
        EpochSearch.requireInOrder(log, epochs(), batch.header());
        CompletableFuture<Void> durable = log.appendCopy(batch).acknowledgeable();
        appended(batch);
        producers.appended(batch);
        return durable;
    }

    /** Describes the producers of the records that are gone, for a follower that will never see those. */
    String producersAtStart() {
        return producers.asOf(startOffset());
    }

    CompletableFuture<Void> adoptProducers(String description) {
        producers.adopt(description);
        return log.saveNotes();
    }

    CompletableFuture<Void> truncateTo(long offset) {
        return log.truncateTo(offset).whenComplete((done, failure) -> shortened());
    }

    CompletableFuture<Void> startAgainAt(long offset) {
        return log.startAgainAt(offset).whenComplete((done, failure) -> shortened());
    }

    /** Only an unclean election, or being copied afresh, makes a log end below these two offsets. */
    private void shortened() {
        highWatermark = Math.min(highWatermark, endOffset());
        cleanedByAll = Math.min(cleanedByAll, endOffset());
        epochs.retain(startOffset(), endOffset());
        producers.truncatedTo(endOffset());
    }

    /** Retention moves the start of the log without telling anyone. */
    private LeaderEpochs epochs() {
        epochs.retain(startOffset(), endOffset());
        return epochs;
    }
}
