package dev.logwright.runtime;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * One end of a stream of bytes. They arrive in order, but cut into pieces that have nothing to do with how they were
 * sent. Call it on the loop. It never calls its receiver from inside one of its own methods.
 */
public interface Connection {
    /** Begins to read. Call it once. */
    void start(Receiver receiver);

    /**
     * Sends the chunks, after any sent before, and releases them. The future completes when the operating system has
     * taken the last byte, which it does only as fast as the peer reads: wait for it before producing more. It fails if
     * the connection closes first.
     */
    CompletableFuture<Void> send(List<Chunk> chunks);

    /** Stops reading, so that the peer's sends come to a halt. A closing peer may go unnoticed until reading resumes. */
    void pauseReading();

    void resumeReading();

    /** Closes the connection, and drops what was not yet sent. It may be called again. */
    void close();

    Address peer();

    /** What a connection tells its owner. */
    interface Receiver {
        /** Some bytes arrived. The buffer is reused after this returns, so copy what you keep. */
        void onBytes(ByteBuffer bytes);

        /** The connection is over, whichever side closed it. This is the last call, and is made once. */
        void onClosed();
    }
}
