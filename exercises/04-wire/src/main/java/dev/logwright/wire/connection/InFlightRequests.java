package dev.logwright.wire.connection;

import dev.logwright.wire.ProtocolException;
import java.util.List;

/**
 * The requests that one connection has sent and not yet had answered.
 *
 * <p>A broker answers in the order that it was asked, so a response can only belong to the oldest of them. The
 * correlation id is a check on that, not a key to look up: if it is any other, the two ends have lost step.
 *
 * @param <T> whatever the caller must remember about a request
 */
final class InFlightRequests<T> {
    // Add your own private fields and helper methods here.

    /** Correlation ids count up from {@code firstId}, which is not negative. After the largest int comes 0. */
    InFlightRequests(int firstId) {
        // Set up your own fields here.
    }

    /** Uses up the next correlation id. Every request takes one, even if it will get no response. */
    int nextCorrelationId() {
        throw new UnsupportedOperationException("not written yet: InFlightRequests.nextCorrelationId");
    }

    /** Notes that a request has been sent, after all those noted before, and that it will get a response. */
    void expect(int correlationId, T request) {
        throw new UnsupportedOperationException("not written yet: InFlightRequests.expect");
    }

    /**
     * Removes and returns the request that a response answers.
     *
     * @throws ProtocolException if none is waiting, or the oldest has another id. Then nothing is removed
     */
    T match(int correlationId) {
        throw new UnsupportedOperationException("not written yet: InFlightRequests.match");
    }

    /** Removes and returns all that are waiting, oldest first, because the connection has closed. */
    List<T> drain() {
        throw new UnsupportedOperationException("not written yet: InFlightRequests.drain");
    }

    /** How many are waiting. */
    int size() {
        throw new UnsupportedOperationException("not written yet: InFlightRequests.size");
    }
}
