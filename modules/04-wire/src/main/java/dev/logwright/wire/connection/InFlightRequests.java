package dev.logwright.wire.connection;

import dev.logwright.wire.ProtocolException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * The requests that one connection has sent and not yet had answered.
 *
 * <p>A broker answers in the order that it was asked, so a response can only belong to the oldest of them. The
 * correlation id is a check on that, not a key to look up: if it is any other, the two ends have lost step.
 *
 * @param <T> whatever the caller must remember about a request
 */
final class InFlightRequests<T> {
    // exercise-begin
    private final Deque<Map.Entry<Integer, T>> waiting = new ArrayDeque<>();
    private int nextId;
    // exercise-end

    /** Correlation ids count up from {@code firstId}, which is not negative. After the largest int comes 0. */
    InFlightRequests(int firstId) {
        // exercise-begin
        nextId = firstId;
        // exercise-end
    }

    /** Uses up the next correlation id. Every request takes one, even if it will get no response. */
    int nextCorrelationId() {
        // exercise-begin
        int id = nextId;
        nextId = id == Integer.MAX_VALUE ? 0 : id + 1;
        return id;
        // exercise-end
    }

    /** Notes that a request has been sent, after all those noted before, and that it will get a response. */
    void expect(int correlationId, T request) {
        // exercise-begin
        waiting.addLast(Map.entry(correlationId, request));
        // exercise-end
    }

    /**
     * Removes and returns the request that a response answers.
     *
     * @throws ProtocolException if none is waiting, or the oldest has another id. Then nothing is removed
     */
    T match(int correlationId) {
        // exercise-begin
        Map.Entry<Integer, T> oldest = waiting.peekFirst();
        if (oldest == null || oldest.getKey() != correlationId) {
            String due = oldest == null ? "none" : "the one to " + oldest.getKey();
            throw new ProtocolException("a response to request " + correlationId + " came when " + due + " was due");
        }
        return waiting.removeFirst().getValue();
        // exercise-end
    }

    /** Removes and returns all that are waiting, oldest first, because the connection has closed. */
    List<T> drain() {
        // exercise-begin
        List<T> all = waiting.stream().map(Map.Entry::getValue).toList();
        waiting.clear();
        return all;
        // exercise-end
    }

    /** How many are waiting. */
    int size() {
        // exercise-begin
        return waiting.size();
        // exercise-end
    }
}
