package dev.logwright.semantics.coordinator;

import dev.logwright.broker.Refusal;
import dev.logwright.pubsub.TopicPartition;
import java.util.Collection;

/**
 * What a producer's request does to its transaction. Each method returns the state to be stored, or the one that it was
 * given if there is nothing to store, or throws a {@link Refusal}. Any request may be a retry of one that succeeded.
 */
final class TransactionRule {
    private TransactionRule() {}

    /** Adds partitions, and begins a transaction if none is open. One that is still being finished must be waited for. */
    static Transaction add(Transaction current, Identity sender, Collection<TopicPartition> partitions, long now) {
        throw new UnsupportedOperationException("not written yet: TransactionRule.add");
    }

    /** Decides the open transaction. A decision can be repeated, and never changed. */
    static Transaction end(Transaction current, Identity sender, boolean commit, long now) {
        throw new UnsupportedOperationException("not written yet: TransactionRule.end");
    }

    /** Refuses a sender with another producer id, and then one with another epoch. */
    static void requireOwner(Transaction current, Identity sender) {
        throw new UnsupportedOperationException("not written yet: TransactionRule.requireOwner");
    }

    // Add your own private fields and helper methods here.
}
