package dev.logwright.server;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A connection that sends whatever bytes a test likes, and only counts what comes back. */
final class RawClient implements Connection.Receiver {
    final Connection connection;
    long received;
    boolean closed;

    RawClient(SimulatedBroker broker) {
        connection = broker.loop.await(broker.network.connect(broker.server.address(), 1000));
        connection.start(this);
    }

    /** Gives whether all of it went. */
    CompletableFuture<Boolean> send(List<Chunk> chunks) {
        return connection.send(chunks).handle((sent, failure) -> failure == null);
    }

    void write(List<Chunk> chunks) {
        var unused = send(chunks);
    }

    void write(ByteBuffer bytes) {
        write(List.of(Chunk.of(bytes)));
    }

    @Override
    public void onBytes(ByteBuffer bytes) {
        received += bytes.remaining();
    }

    @Override
    public void onClosed() {
        closed = true;
    }
}
