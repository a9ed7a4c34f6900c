package dev.logwright.broker.catalog;

import dev.logwright.pubsub.TopicPartition;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The authority on topics, as a broker sees it. */
public interface Catalog {
    /** Returns the latest state that the listener has finished acting on. */
    Cluster cluster();

    /**
     * Asks for a change. The future completes once the change is durable and visible in {@link #cluster}, or fails with
     * a {@code Refusal}.
     *
     * @param validateOnly only find out whether it would be refused
     */
    CompletableFuture<Void> submit(Change change, boolean validateOnly);

    /** Reports that this broker can no longer serve its replica of a partition. */
    void replicaFailed(TopicPartition partition, UUID topicId);

    /** Shows the listener the present state once more, so that it can retry what it failed to do. */
    void announceAgain();

    /** Hears of each new state, one at a time. That includes leadership gained or lost, with its epoch. */
    interface Listener {
        /** The future completes when the listener is ready for clients to hear of the new state too. */
        CompletableFuture<Void> onChange(Cluster cluster);
    }
}
