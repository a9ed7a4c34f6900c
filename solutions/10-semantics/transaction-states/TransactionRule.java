package dev.logwright.semantics.coordinator;

import dev.logwright.broker.Refusal;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.Collection;
import java.util.TreeSet;

/**
 * What a producer's request does to its transaction. Each method returns the state to be stored, or the one that it was
 * given if there is nothing to store, or throws a {@link Refusal}. Any request may be a retry of one that succeeded.
 */
final class TransactionRule {
    private TransactionRule() {}

    /** Adds partitions, and begins a transaction if none is open. One that is still being finished must be waited for. */
    static Transaction add(Transaction current, Identity sender, Collection<TopicPartition> partitions, long now) {
        requireOwner(current, sender);
        if (current.status().isPreparing()) {
            throw refusal(ErrorCode.CONCURRENT_TRANSACTIONS);
        }
        if (current.status() == Status.ONGOING && current.partitions().containsAll(partitions)) {
            return current;
        }
        var all = new TreeSet<>(current.partitions());
        all.addAll(partitions);
        return current.ongoing(all, now);
    }

    /** Decides the open transaction. A decision can be repeated, and never changed. */
    static Transaction end(Transaction current, Identity sender, boolean commit, long now) {
        requireOwner(current, sender);
        if (current.status() == Status.ONGOING) {
            return current.decided(commit, now);
        }
        if (current.status() == (commit ? Status.COMPLETE_COMMIT : Status.COMPLETE_ABORT)) {
            return current;
        }
        boolean sameDecision = current.status() == (commit ? Status.PREPARE_COMMIT : Status.PREPARE_ABORT);
        throw refusal(sameDecision ? ErrorCode.CONCURRENT_TRANSACTIONS : ErrorCode.INVALID_TXN_STATE);
    }

    /** Refuses a sender with another producer id, and then one with another epoch. */
    static void requireOwner(Transaction current, Identity sender) {
        if (sender.producerId() != current.owner().producerId()) {
            throw refusal(ErrorCode.INVALID_PRODUCER_ID_MAPPING);
        }
        if (sender.epoch() != current.owner().epoch()) {
            throw refusal(ErrorCode.INVALID_PRODUCER_EPOCH);
        }
    }

    private static Refusal refusal(ErrorCode error) {
        return new Refusal(error, error.message());
    }
}
