package dev.logwright.runtime.simulated;

import java.nio.ByteBuffer;

/**
 * The bytes of one {@code send}, on their way from one host to another. A packet without bytes stands for TCP's own
 * traffic: opening a connection, or closing it.
 */
public final class Packet {
    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final String from;
    private final String to;
    private final long connection;
    private final boolean reply;
    private final ByteBuffer bytes;

    Packet(String from, String to, long connection, boolean reply, ByteBuffer bytes) {
        this.from = from;
        this.to = to;
        this.connection = connection;
        this.reply = reply;
        this.bytes = bytes;
    }

    static Packet empty(String from, String to) {
        return new Packet(from, to, -1, false, NOTHING);
    }

    public String from() {
        return from;
    }

    public String to() {
        return to;
    }

    /** A number that the packets of one connection share, in both directions. */
    public long connection() {
        return connection;
    }

    /** Whether the end that accepted the connection sent it. */
    public boolean isReply() {
        return reply;
    }

    public ByteBuffer bytes() {
        return bytes.asReadOnlyBuffer();
    }
}
