package dev.logwright.queue;

import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A queue that objects when two threads are inside it at once, and that can hold a thread in the middle of a call. A
 * race that would last nanoseconds then lasts as long as the test needs.
 */
final class WatchedQueue<T> implements MessageQueue<T> {
    private final Queue<T> messages = new ArrayDeque<>();
    private final int capacity;
    private final AtomicReference<String> occupant = new AtomicReference<>();
    private final Semaphore gate = new Semaphore(0);
    private volatile Predicate<String> holds = method -> false;

    WatchedQueue(int capacity) {
        this.capacity = capacity;
    }

    /** Holds the next thread that calls a method with a matching name, until {@link #release}. */
    void holdNext(Predicate<String> method) {
        holds = method;
    }

    void release() {
        holds = method -> false;
        gate.release();
    }

    @Override
    public boolean offer(T message) {
        return alone("offer", () -> messages.size() < capacity && messages.add(message));
    }

    @Override
    public Optional<T> poll() {
        return alone("poll", () -> Optional.ofNullable(messages.poll()));
    }

    @Override
    public int size() {
        return alone("size", messages::size);
    }

    @Override
    public int capacity() {
        return capacity;
    }

    private <R> R alone(String method, Supplier<R> body) {
        String name = Thread.currentThread().getName();
        String other = occupant.compareAndExchange(null, name + " was inside messages." + method + "()");
        if (other != null) {
            throw new AssertionError("one lock must guard every use of messages, but " + name + " called messages."
                    + method + "() while " + other + ": one of those two calls is outside the lock");
        }
        try {
            if (holds.test(method)) {
                holds = next -> false;
                gate.acquireUninterruptibly();
            }
            return body.get();
        } finally {
            occupant.set(null);
        }
    }
}
