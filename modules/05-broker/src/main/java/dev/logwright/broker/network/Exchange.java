package dev.logwright.broker.network;

import dev.logwright.runtime.Address;
import dev.logwright.wire.RequestHeader;

/** One request on one connection: what its handler may need beyond the request's body. */
public final class Exchange {
    /** Roughly what the objects around a request, a partition of it or a chunk of its reply cost in memory. */
    static final int OVERHEAD_BYTES = 256;

    private final RequestHeader header;
    private final Session session;
    private Runnable onDisconnect = () -> {};
    private boolean wantsReply = true;
    private long heldBytes;

    Exchange(RequestHeader header, Session session) {
        this.header = header;
        this.session = session;
    }

    public RequestHeader header() {
        return header;
    }

    /** Where the request came from. */
    public Address peer() {
        return session.peer();
    }

    /** Drops the response instead of sending it. */
    public void sendNoReply() {
        wantsReply = false;
    }

    /** Closes the connection, and logs why. Nothing can be sent any more, so the handler need not answer. */
    public void hangUp(String reason) {
        session.hangUp(reason);
    }

    /** As {@link #hangUp}, for a reason that is no fault of the client's and not worth a line in the log. */
    public void turnAway() {
        session.close();
    }

    /**
     * Says that the request is going to wait on some partitions, which its connection is charged for.
     *
     * @param onDisconnect ends the wait if the client goes away. The handler must still answer
     */
    public void waitsOn(int partitions, Runnable onDisconnect) {
        this.onDisconnect = onDisconnect;
        hold((long) partitions * OVERHEAD_BYTES);
    }

    boolean wantsReply() {
        return wantsReply;
    }

    void disconnected() {
        onDisconnect.run();
    }

    /** Charges the connection for memory, until {@link #release}. */
    void hold(long bytes) {
        heldBytes += bytes;
        session.hold(bytes);
    }

    void release() {
        hold(-heldBytes);
    }
}
