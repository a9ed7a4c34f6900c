package dev.logwright.semantics.partition;

import dev.logwright.pubsub.TopicPartition;
import java.util.concurrent.CompletableFuture;

/** Asks a transaction's coordinator whether it is open, and has a partition among its own. */
public interface Verifier {
    /** Gives the coordinator's epoch if so. Otherwise it fails with the {@code Refusal} that the producer is to get. */
    CompletableFuture<Integer> verify(String transactionalId, long producerId, short epoch, TopicPartition partition);
}
