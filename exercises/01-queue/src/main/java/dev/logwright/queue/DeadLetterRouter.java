package dev.logwright.queue;

import java.util.Optional;

/**
 * Stands between an {@link AckQueue} and its consumers, and moves a message that has used up its attempts to a queue of
 * <em>dead letters</em>, where a person can look at it. For one thread at a time.
 *
 * @param <T> the type of the messages, which are never null
 */
public final class DeadLetterRouter<T> {
    private final AckQueue<T> source;
    private final int maxAttempts;
    private final MessageQueue<T> deadLetters;

    // Add your own private fields and helper methods here.

    /** Creates a router that shows each message to consumers at most {@code maxAttempts} times, at least 1. */
    public DeadLetterRouter(AckQueue<T> source, int maxAttempts, MessageQueue<T> deadLetters) {
        if (maxAttempts < 1) {
            throw new IllegalArgumentException("maxAttempts must be at least 1, not " + maxAttempts);
        }
        this.source = source;
        this.maxAttempts = maxAttempts;
        this.deadLetters = deadLetters;
    }

    /**
     * Returns the source's next delivery whose attempt is at most {@code maxAttempts}, or an empty result if it has none.
     * Consumers acknowledge to the source as usual.
     *
     * <p>A delivery with a higher attempt that is met on the way moves from the source to the dead letters. If they are
     * full, it stays in flight, to be moved when it is next overdue.
     */
    public Optional<Delivery<T>> receive(long nowMillis) {
        throw new UnsupportedOperationException("not written yet: DeadLetterRouter.receive");
    }
}
