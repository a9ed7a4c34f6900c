package dev.logwright.semantics.partition;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.partition.AppendGate.Offer;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.wire.ErrorCode;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** Decides whether a leader appends a batch that has a producer id. */
record Doorman(TopicPartition partition, Verifier verifier) {
    /** Aborted transactions are all kept in memory, until retention or compaction removes their records. */
    private static final int MOST_ABORTED = 100_000;

    /**
     * Gives nothing if the batch is to be appended, or the offset at which the log has it already. A {@link Refusal} may
     * be thrown, or fail the future.
     */
    CompletableFuture<OptionalLong> admit(Offer offer, ProducerState known, Transactions transactions) {
        BatchHeader batch = offer.batch().header();
        if (batch.isControl()) {
            // A late copy of a marker must not end the producer's next transaction.
            boolean repeated = batch.maxTimestamp() <= known.lastMarker().decidedAt();
            return completedFuture(repeated ? OptionalLong.of(known.lastMarker().offset()) : OptionalLong.empty());
        }
        if (batch.producerEpoch() < known.epoch()) {
            throw new Refusal(
                    ErrorCode.INVALID_PRODUCER_EPOCH,
                    "producer " + batch.producerId() + " is in epoch " + known.epoch() + ", not "
                            + batch.producerEpoch());
        }
        // Only a coordinator writes to an internal topic, and it does not number what it writes for a producer.
        OptionalLong duplicate =
                Topic.isInternal(partition.topic()) ? OptionalLong.empty() : judgeNumbers(known, batch);
        return duplicate.isPresent() ? completedFuture(duplicate) : judgeTransaction(offer, known, transactions);
    }

    /** Of a transaction's batches only the first needs the coordinator's word. The rest find it open here. */
    private CompletableFuture<OptionalLong> judgeTransaction(
            Offer offer, ProducerState known, Transactions transactions) {
        BatchHeader batch = offer.batch().header();
        boolean isOpen = transactions.open().containsKey(batch.producerId());
        if (isOpen && !batch.isTransactional()) {
            throw new Refusal(
                    ErrorCode.INVALID_TXN_STATE, "producer " + batch.producerId() + " has a transaction open");
        }
        boolean continuesOpenOne = isOpen && batch.producerEpoch() == known.epoch();
        if (!batch.isTransactional() || continuesOpenOne) {
            return completedFuture(OptionalLong.empty());
        }
        if (transactions.aborted().size() >= MOST_ABORTED) {
            throw new Refusal(
                    ErrorCode.POLICY_VIOLATION,
                    partition + " holds " + MOST_ABORTED
                            + " aborted transactions, and takes no more until some are deleted");
        }
        return verify(offer, known).thenApply(verified -> OptionalLong.empty());
    }

    private static OptionalLong judgeNumbers(ProducerState known, BatchHeader batch) {
        if (batch.producerEpoch() < 0 || batch.baseSequence() < 0) {
            throw new Refusal(
                    ErrorCode.INVALID_RECORD, "a batch with a producer id needs an epoch and a sequence number");
        }
        return SequenceRule.judge(known, batch);
    }

    /**
     * A batch that arrives after its transaction has ended would open one that nobody will ever end, and readers would stop
     * there for good. No marker can slip in between the answer and the append, because markers queue at this same door.
     */
    private CompletableFuture<Void> verify(Offer offer, ProducerState known) {
        BatchHeader batch = offer.batch().header();
        if (offer.transactionalId() == null) {
            throw new Refusal(
                    ErrorCode.TRANSACTIONAL_ID_AUTHORIZATION_FAILED, "a transactional batch needs a transactional id");
        }
        return verifier.verify(offer.transactionalId(), batch.producerId(), batch.producerEpoch(), partition)
                .thenAccept(coordinatorEpoch -> {
                    // If a later coordinator has written here, this one may be vouching for what has ended.
                    if (coordinatorEpoch < known.lastMarker().coordinatorEpoch()) {
                        throw new Refusal(
                                ErrorCode.NOT_ENOUGH_REPLICAS, "the transaction's coordinator has been replaced");
                    }
                });
    }
}
