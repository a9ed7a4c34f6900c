package dev.logwright.queue;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * A queue that can say no. When consumers fall behind, it refuses new messages, so the producer learns of the trouble
 * while it still has the message in hand.
 *
 * @param <T> the type of the messages, which are never null
 */
public final class BoundedQueue<T> implements MessageQueue<T> {
    private final int capacity;

    private final Deque<T> messages = new ArrayDeque<>();

    /** Creates an empty queue with room for {@code capacity} messages, which must be at least 1. */
    public BoundedQueue(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("capacity must be at least 1, not " + capacity);
        }
        this.capacity = capacity;
    }

    /** Adds a message at the back and returns true, or returns false and changes nothing if the queue is full. */
    @Override
    public boolean offer(T message) {
        if (messages.size() == capacity) {
            return false;
        }
        messages.addLast(message);
        return true;
    }

    /** Removes and returns the message at the front, or returns {@link Optional#empty()} if there is none. */
    @Override
    public Optional<T> poll() {
        if (messages.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(messages.removeFirst());
    }

    /** Returns how many messages are waiting. */
    @Override
    public int size() {
        return messages.size();
    }

    @Override
    public int capacity() {
        return capacity;
    }
}
