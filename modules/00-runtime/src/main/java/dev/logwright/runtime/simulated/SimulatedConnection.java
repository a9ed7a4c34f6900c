package dev.logwright.runtime.simulated;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One end of a simulated connection: it reads one stream and writes another. */
final class SimulatedConnection implements Connection {
    private final SimulatedStream incoming;
    private final SimulatedStream outgoing;
    private final Address peer;

    SimulatedConnection(SimulatedStream incoming, SimulatedStream outgoing, Address peer) {
        this.incoming = incoming;
        this.outgoing = outgoing;
        this.peer = peer;
    }

    @Override
    public void start(Receiver receiver) {
        incoming.start(new Receiver() {
            @Override
            public void onBytes(ByteBuffer bytes) {
                receiver.onBytes(bytes);
            }

            @Override
            public void onClosed() {
                outgoing.closeWriter();
                receiver.onClosed();
            }
        });
    }

    @Override
    public CompletableFuture<Void> send(List<Chunk> chunks) {
        return outgoing.write(chunks, this::close);
    }

    @Override
    public void pauseReading() {
        incoming.setPaused(true);
    }

    @Override
    public void resumeReading() {
        incoming.setPaused(false);
    }

    @Override
    public void close() {
        outgoing.closeWriter();
        incoming.closeReader();
    }

    @Override
    public Address peer() {
        return peer;
    }
}
