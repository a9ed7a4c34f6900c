package dev.logwright.broker.network;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Puts one connection's replies back into the order of its requests. Requests finish in any order, but a client takes
 * each reply to be for the oldest request that it has not yet had one for.
 *
 * <p>A connection can last for months, so nothing is kept for a request once it and all those before it are over.
 *
 * @param <R> a reply
 */
final class ReplyQueue<R> {
    /** Requests that have finished ahead of their turn, by ticket. An empty value is a request that gets no reply. */
    private final Map<Long, Optional<R>> finishedEarly = new TreeMap<>();

    private long nextTicket;
    private long nextToLeave;

    /** Gives a request that has just started its place in the line. Tickets count up from 0. */
    long reserve() {
        return nextTicket++;
    }

    /**
     * Finishes a request, and returns the replies that may be sent now, oldest first: all those with no unfinished
     * request before them. No reply is returned twice.
     *
     * @throws IllegalStateException if the ticket was never given out or is finished already; nothing changes then
     */
    List<R> finish(long ticket, R reply) {
        return settle(ticket, Optional.of(reply));
    }

    /** As {@link #finish}, for a request that gets no reply. Those behind it need wait for it no longer. */
    List<R> finishWithoutReply(long ticket) {
        return settle(ticket, Optional.empty());
    }

    private List<R> settle(long ticket, Optional<R> reply) {
        if (ticket < nextToLeave || ticket >= nextTicket || finishedEarly.containsKey(ticket)) {
            throw new IllegalStateException("no unfinished request has the ticket " + ticket);
        }
        finishedEarly.put(ticket, reply);
        var ready = new ArrayList<R>();
        while (finishedEarly.containsKey(nextToLeave)) {
            finishedEarly.get(nextToLeave).ifPresent(ready::add);
            finishedEarly.remove(nextToLeave++);
        }
        return ready;
    }
}
