package dev.logwright.queue;

import java.util.Optional;

/**
 * A queue that any number of threads can use at once. Consumers compete, and each message goes to exactly one of them.
 *
 * <p>A thread that cannot go on waits until another wakes it. It does not spin, sleep or wait with a timeout.
 *
 * @param <T> the type of the messages, which are never null
 */
public final class SharedQueue<T> {
    /** Holds the messages. Two threads must never be inside its methods at the same time. */
    private final MessageQueue<T> messages;

    // Add your own private fields and helper methods here.

    /** Takes over {@code messages}, which is empty and which nobody else may use from now on. */
    public SharedQueue(MessageQueue<T> messages) {
        this.messages = messages;
    }

    /**
     * Adds a message, waiting for room if the queue is full.
     *
     * @return true if the message was added, or false if the queue was closed first
     * @throws InterruptedException if the thread is interrupted while it waits; the message is not added
     */
    public boolean put(T message) throws InterruptedException {
        throw new UnsupportedOperationException("not written yet: SharedQueue.put");
    }

    /**
     * Removes and returns the oldest message, waiting for one if the queue is empty.
     *
     * @return an empty result only when the queue is closed and all its messages have been taken
     * @throws InterruptedException if the thread is interrupted while it waits; no message is removed
     */
    public Optional<T> take() throws InterruptedException {
        throw new UnsupportedOperationException("not written yet: SharedQueue.take");
    }

    /** Refuses all further messages and releases every waiting thread. Messages already added can still be taken. */
    public void close() {
        throw new UnsupportedOperationException("not written yet: SharedQueue.close");
    }
}
