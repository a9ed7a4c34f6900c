package dev.logwright.semantics.coordinator;

import dev.logwright.pubsub.TopicPartition;
import java.util.Collections;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * All that is known of one transactional id. Times are by the wall clock, since they must outlast a coordinator.
 *
 * @param owner the only producer that may use it
 * @param formerOwner the same producer before its epoch was raised for it, which may ask what the new one is; or {@link
 *     Identity#NONE} if a rival raised it
 * @param updatedAt never falls, and rises with each decision, so that it tells one transaction's markers from the next's
 */
record Transaction(
        Identity owner,
        Identity formerOwner,
        int timeoutMillis,
        Status status,
        SortedSet<TopicPartition> partitions,
        long startedAt,
        long updatedAt) {

    Transaction {
        partitions = Collections.unmodifiableSortedSet(new TreeSet<>(partitions));
    }

    /** Returns the id as a producer finds it when it has just been given its epoch. */
    static Transaction fresh(Identity owner, Identity formerOwner, int timeoutMillis, long now) {
        return new Transaction(owner, formerOwner, timeoutMillis, Status.EMPTY, new TreeSet<>(), -1, now);
    }

    /** Returns it as open, and begun now unless it was open already. */
    Transaction ongoing(SortedSet<TopicPartition> all, long now) {
        long start = status == Status.ONGOING ? startedAt : now;
        return new Transaction(owner, formerOwner, timeoutMillis, Status.ONGOING, all, start, Math.max(now, updatedAt));
    }

    Transaction decided(boolean commit, long now) {
        Status decision = commit ? Status.PREPARE_COMMIT : Status.PREPARE_ABORT;
        return new Transaction(
                owner, formerOwner, timeoutMillis, decision, partitions, startedAt, Math.max(now, updatedAt + 1));
    }

    /**
     * Returns it as aborted over its producer's head. The markers carry the higher epoch to every partition.
     *
     * @param mayResume becomes the former owner
     */
    Transaction fenced(Identity mayResume, long now) {
        return new Transaction(owner.inNextEpoch(), mayResume, timeoutMillis, status, partitions, startedAt, updatedAt)
                .decided(false, now);
    }

    Transaction completed(long now) {
        Status outcome = status == Status.PREPARE_COMMIT ? Status.COMPLETE_COMMIT : Status.COMPLETE_ABORT;
        return new Transaction(
                owner, formerOwner, timeoutMillis, outcome, new TreeSet<>(), startedAt, Math.max(now, updatedAt));
    }

    boolean hasTimedOut(long now) {
        return status == Status.ONGOING && now - startedAt > timeoutMillis;
    }
}
