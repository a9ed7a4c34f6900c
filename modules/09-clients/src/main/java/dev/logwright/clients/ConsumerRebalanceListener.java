package dev.logwright.clients;

import dev.logwright.pubsub.TopicPartition;
import java.util.Collection;

/**
 * Hears of partitions coming and going. It is called on the application's thread, from inside {@code poll}, {@code
 * unsubscribe} or {@code close}, and may use any of the consumer's methods but those three. If it throws, the rebalance
 * goes on, and that call throws the same exception.
 */
public interface ConsumerRebalanceListener {
    /** These partitions are about to go, and this is the last chance to commit for them. There is at least one. */
    void onPartitionsRevoked(Collection<TopicPartition> partitions);

    /** A rebalance has ended, and has added these partitions, if any. Nothing of them has been returned, so seek now. */
    void onPartitionsAssigned(Collection<TopicPartition> partitions);

    /** The consumer has dropped out of its group. These partitions may be another's already, and a commit will fail. */
    default void onPartitionsLost(Collection<TopicPartition> partitions) {
        onPartitionsRevoked(partitions);
    }
}
