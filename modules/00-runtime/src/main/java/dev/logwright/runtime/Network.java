package dev.logwright.runtime;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** TCP, as seen from an event loop. Call it on the loop; its futures fail with an {@code IOException}. */
public interface Network {
    /** Starts to accept connections. Port 0 asks for any free port. */
    CompletableFuture<Listener> listen(Address address, Consumer<Connection> onAccept);

    CompletableFuture<Connection> connect(Address address, long timeoutMillis);

    /** A port that accepts connections. */
    interface Listener {
        /** Where it listens, with the port that it was given. */
        Address address();

        /** Accepts no more. Connections already made stay open. */
        void close();
    }
}
