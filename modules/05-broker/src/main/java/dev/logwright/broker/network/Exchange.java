package dev.logwright.broker.network;

import dev.logwright.wire.RequestHeader;
import java.util.function.Consumer;

/** One request on one connection: what its handler may need beyond the request's body. */
public final class Exchange {
    private final RequestHeader header;
    private final Consumer<String> hangUp;
    private Runnable onDisconnect = () -> {};
    private boolean wantsReply = true;

    Exchange(RequestHeader header, Consumer<String> hangUp) {
        this.header = header;
        this.hangUp = hangUp;
    }

    public RequestHeader header() {
        return header;
    }

    /** Drops the response instead of sending it. */
    public void sendNoReply() {
        wantsReply = false;
    }

    /** Closes the connection, and logs why. */
    public void hangUp(String reason) {
        hangUp.accept(reason);
    }

    /** Says what to do if the client goes away while the request is waiting. The handler must still answer. */
    public void onDisconnect(Runnable action) {
        onDisconnect = action;
    }

    boolean wantsReply() {
        return wantsReply;
    }

    void disconnected() {
        onDisconnect.run();
    }
}
