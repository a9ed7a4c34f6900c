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

    // Producers and consumers all wait on this one lock. Waking just one of them could pick the wrong kind, so every
    // change wakes them all, and each checks again whether it can go on.
    private final Object lock = new Object();
    private boolean closed;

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
        synchronized (lock) {
            while (!closed && messages.size() == messages.capacity()) {
                lock.wait();
            }
            boolean added = !closed && messages.offer(message);
            lock.notifyAll(); // A consumer may be waiting for this message.
            return added;
        }
    }

    /**
     * Removes and returns the oldest message, waiting for one if the queue is empty.
     *
     * @return an empty result only when the queue is closed and all its messages have been taken
     * @throws InterruptedException if the thread is interrupted while it waits; no message is removed
     */
    public Optional<T> take() throws InterruptedException {
        synchronized (lock) {
            while (!closed && messages.size() == 0) {
                lock.wait();
            }
            Optional<T> message = messages.poll();
            lock.notifyAll(); // A producer may be waiting for this room.
            return message;
        }
    }

    /** Refuses all further messages and releases every waiting thread. Messages already added can still be taken. */
    public void close() {
        synchronized (lock) {
            closed = true;
            lock.notifyAll(); // Nobody has anything left to wait for.
        }
    }
}
