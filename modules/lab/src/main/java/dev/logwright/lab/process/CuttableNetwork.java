package dev.logwright.lab.process;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection;
import dev.logwright.runtime.Network;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * A broker's network, on which some ports cannot be reached. Only the connections that the broker makes are affected,
 * because among those that it accepts, nothing tells a broker from a client. Call it on the loop.
 */
final class CuttableNetwork implements Network {
    private final Network network;
    private final IntPredicate isCut;
    private final Set<Outgoing> open = new HashSet<>();

    CuttableNetwork(Network network, IntPredicate isCut) {
        this.network = network;
        this.isCut = isCut;
    }

    @Override
    public CompletableFuture<Listener> listen(Address address, Consumer<Connection> onAccept) {
        return network.listen(address, onAccept);
    }

    @Override
    public CompletableFuture<Connection> connect(Address address, long timeoutMillis) {
        // Asked only afterwards, since the cut may come while the connection is being made.
        return network.connect(address, timeoutMillis).thenCompose(connection -> {
            if (isCut.test(address.port())) {
                connection.close();
                return CompletableFuture.failedFuture(new IOException("the lab has cut this link"));
            }
            var outgoing = new Outgoing(connection, address.port());
            open.add(outgoing);
            return CompletableFuture.completedFuture(outgoing);
        });
    }

    /** Closes the connections that were made before their port was cut. */
    void closeCutConnections() {
        open.stream().filter(each -> isCut.test(each.port)).toList().forEach(Outgoing::close);
    }

    /** A connection that is in the set for as long as it is open. */
    private final class Outgoing implements Connection {
        private final Connection connection;
        private final int port;

        Outgoing(Connection connection, int port) {
            this.connection = connection;
            this.port = port;
        }

        @Override
        public void start(Receiver receiver) {
            connection.start(new Receiver() {
                @Override
                public void onBytes(ByteBuffer bytes) {
                    receiver.onBytes(bytes);
                }

                @Override
                public void onClosed() {
                    open.remove(Outgoing.this);
                    receiver.onClosed();
                }
            });
        }

        @Override
        public CompletableFuture<Void> send(List<Chunk> chunks) {
            return connection.send(chunks);
        }

        @Override
        public void pauseReading() {
            connection.pauseReading();
        }

        @Override
        public void resumeReading() {
            connection.resumeReading();
        }

        @Override
        public void close() {
            open.remove(this);
            connection.close();
        }

        @Override
        public Address peer() {
            return connection.peer();
        }
    }
}
