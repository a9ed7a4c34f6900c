package dev.logwright.runtime.simulated;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Connection;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Network;
import java.net.BindException;
import java.net.ConnectException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** A network in memory, shared by all the nodes of a simulation. It delays bytes and cuts them up at random. */
public final class SimulatedNetwork implements Network {
    private static final int FIRST_FREE_PORT = 32_768;
    private static final int FREE_PORTS = 32_768;

    private final EventLoop loop;
    private final RandomGenerator random;
    private final Map<Address, Consumer<Connection>> listeners = new LinkedHashMap<>();
    private int portsUsed;

    public SimulatedNetwork(EventLoop loop, long seed) {
        this.loop = loop;
        this.random = new SplittableRandom(seed);
    }

    @Override
    public CompletableFuture<Listener> listen(Address wanted, Consumer<Connection> onAccept) {
        Address address = wanted.port() == 0 ? freeAddress(wanted.host()) : wanted;
        if (listeners.putIfAbsent(address, onAccept) != null) {
            return CompletableFuture.failedFuture(new BindException("Address already in use"));
        }
        return CompletableFuture.completedFuture(new Listener() {
            @Override
            public Address address() {
                return address;
            }

            @Override
            public void close() {
                listeners.remove(address, onAccept);
            }
        });
    }

    @Override
    public CompletableFuture<Connection> connect(Address address, long timeoutMillis) {
        var result = new CompletableFuture<Connection>();
        loop.schedule(1, () -> {
            Consumer<Connection> onAccept = listeners.get(address);
            if (onAccept == null) {
                result.completeExceptionally(new ConnectException("Connection refused: " + address));
                return;
            }
            var toServer = new SimulatedStream(loop, random);
            var toClient = new SimulatedStream(loop, random);
            onAccept.accept(new SimulatedConnection(toServer, toClient, freeAddress("client")));
            result.complete(new SimulatedConnection(toClient, toServer, address));
        });
        return result;
    }

    private Address freeAddress(String host) {
        return new Address(host, FIRST_FREE_PORT + portsUsed++ % FREE_PORTS);
    }
}
