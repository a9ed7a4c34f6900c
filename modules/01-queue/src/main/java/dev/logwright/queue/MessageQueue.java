package dev.logwright.queue;

import java.util.Optional;

/**
 * Messages waiting their turn: first in, first out. No method ever waits, and only one thread at a time may call any of
 * them.
 *
 * @param <T> the type of the messages, which are never null
 */
public interface MessageQueue<T> {
    /** Adds a message at the back and returns true, or returns false and changes nothing if the queue is full. */
    boolean offer(T message);

    /** Removes and returns the message at the front, or returns an empty result if there is none. */
    Optional<T> poll();

    /** Returns how many messages are waiting. */
    int size();

    /** Returns the most messages that can wait at once. */
    int capacity();
}
