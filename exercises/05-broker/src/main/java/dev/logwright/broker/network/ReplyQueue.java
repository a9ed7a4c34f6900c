package dev.logwright.broker.network;

import java.util.List;

/**
 * Puts one connection's replies back into the order of its requests. Requests finish in any order, but a client takes
 * each reply to be for the oldest request that it has not yet had one for.
 *
 * <p>A connection can last for months, so nothing is kept for a request once it and all those before it are over.
 *
 * @param <R> a reply
 */
final class ReplyQueue<R> {
    // Add your own private fields and helper methods here.

    /** Gives a request that has just started its place in the line. Tickets count up from 0. */
    long reserve() {
        throw new UnsupportedOperationException("not written yet: ReplyQueue.reserve");
    }

    /**
     * Finishes a request, and returns the replies that may be sent now, oldest first: all those with no unfinished
     * request before them. No reply is returned twice.
     *
     * @throws IllegalStateException if the ticket was never given out or is finished already; nothing changes then
     */
    List<R> finish(long ticket, R reply) {
        throw new UnsupportedOperationException("not written yet: ReplyQueue.finish");
    }

    /** As {@link #finish}, for a request that gets no reply. Those behind it need wait for it no longer. */
    List<R> finishWithoutReply(long ticket) {
        throw new UnsupportedOperationException("not written yet: ReplyQueue.finishWithoutReply");
    }

    // Add your own private fields and helper methods here.
}
