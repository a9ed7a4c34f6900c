package dev.logwright.clients.internal.producer;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Where batches get their stamps. The defaults are those of a producer that numbers nothing. */
interface Numbering {
    /** Returns why nothing more may be sent, if that is so. */
    default Optional<ClientFailure> veto() {
        return Optional.empty();
    }

    default boolean isReady(TopicPartition partition) {
        return true;
    }

    /** Makes one attempt to become ready for a partition. */
    default CompletableFuture<Void> prepare(TopicPartition partition) {
        return completedFuture(null);
    }

    /** How many batches may be in flight behind a partition's oldest. */
    default int riders() {
        return 0;
    }

    /** Uses up the numbers for a batch. The partition must be ready. */
    default Stamp take(TopicPartition partition, int records) {
        return Stamp.NONE;
    }

    /** An attempt to send a stamped batch has failed. Returns whether the batch should get a new stamp and go again. */
    default boolean attemptFailed(TopicPartition partition, ErrorCode error) {
        return false;
    }

    /** A stamped batch has been given up, so nobody knows which number the leader expects next. */
    default void abandoned(TopicPartition partition) {}
}
