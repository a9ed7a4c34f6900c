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
    private final Deque<Map.Entry<Integer, T>> waiting = new ArrayDeque<>();
    private int nextId;

    /** Correlation ids count up from {@code firstId}, which is not negative. After the largest int comes 0. */
    InFlightRequests(int firstId) {
        nextId = firstId;
    }

    /** Uses up the next correlation id. Every request takes one, even if it will get no response. */
    int nextCorrelationId() {
        int id = nextId;
        nextId = id == Integer.MAX_VALUE ? 0 : id + 1;
        return id;
    }

    /** Notes that a request has been sent, after all those noted before, and that it will get a response. */
    void expect(int correlationId, T request) {
        waiting.addLast(Map.entry(correlationId, request));
    }

    /**
     * Removes and returns the request that a response answers.
     *
     * @throws ProtocolException if none is waiting, or the oldest has another id. Then nothing is removed
     */
    T match(int correlationId) {
        Map.Entry<Integer, T> oldest = waiting.peekFirst();
        if (oldest == null || oldest.getKey() != correlationId) {
            String due = oldest == null ? "none" : "the one to " + oldest.getKey();
            throw new ProtocolException("a response to request " + correlationId + " came when " + due + " was due");
        }
        return waiting.removeFirst().getValue();
    }

    /** Removes and returns all that are waiting, oldest first, because the connection has closed. */
    List<T> drain() {
        List<T> all = waiting.stream().map(Map.Entry::getValue).toList();
        waiting.clear();
        return all;
    }

    /** How many are waiting. */
    int size() {
        return waiting.size();
    }
}
