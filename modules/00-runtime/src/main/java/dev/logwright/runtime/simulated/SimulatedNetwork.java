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

/**
 * A network in memory, shared by all the nodes of a simulation. It delays bytes and cuts them up at random.
 *
 * <p>Nodes that share one loop can use it directly. A {@link SimulatedProcess} must {@link #join} it instead, and then
 * listens under its host's name.
 */
public final class SimulatedNetwork implements Network {
    private static final int FIRST_FREE_PORT = 32_768;
    private static final int FREE_PORTS = 32_768;
    private static final int CONNECT_AGAIN_MILLIS = 200;

    private record Port(Endpoint owner, Consumer<Connection> onAccept) {}

    private final EventLoop loop;
    private final RandomGenerator random;
    private final NetworkFaults faults = new NetworkFaults();
    private final Map<Address, Port> ports = new LinkedHashMap<>();
    private final Network shared;
    private int portsUsed;
    private long connectionsMade;

    public SimulatedNetwork(EventLoop loop, long seed) {
        this.loop = loop;
        this.random = new SplittableRandom(seed);
        this.shared = new View(new Endpoint("client", loop));
    }

    /** Returns the network as one process sees it. Its ports and connections end when it does. */
    public Network join(SimulatedProcess process) {
        var endpoint = new Endpoint(process.host(), process);
        faults.powerOn(process.host());
        process.onEnd(() -> {
            if (process.hasLostPower()) {
                faults.powerOff(process.host());
            }
            ports.values().removeIf(port -> port.owner().equals(endpoint));
            faults.disconnect(endpoint, process.hasLostPower());
        });
        return new View(endpoint);
    }

    public NetworkFaults faults() {
        return faults;
    }

    @Override
    public CompletableFuture<Listener> listen(Address wanted, Consumer<Connection> onAccept) {
        return shared.listen(wanted, onAccept);
    }

    @Override
    public CompletableFuture<Connection> connect(Address address, long timeoutMillis) {
        return shared.connect(address, timeoutMillis);
    }

    private Address freeAddress(String host) {
        return new Address(host, FIRST_FREE_PORT + portsUsed++ % FREE_PORTS);
    }

    /** The network as seen from one endpoint, which owns the ports and connections that are opened through it. */
    private final class View implements Network {
        private final Endpoint self;

        View(Endpoint self) {
            this.self = self;
        }

        @Override
        public CompletableFuture<Listener> listen(Address wanted, Consumer<Connection> onAccept) {
            Address address = wanted.port() == 0 ? freeAddress(wanted.host()) : wanted;
            var port = new Port(self, onAccept);
            if (ports.putIfAbsent(address, port) != null) {
                return CompletableFuture.failedFuture(new BindException("Address already in use"));
            }
            return CompletableFuture.completedFuture(new Listener() {
                @Override
                public Address address() {
                    return address;
                }

                @Override
                public void close() {
                    ports.remove(address, port);
                }
            });
        }

        @Override
        public CompletableFuture<Connection> connect(Address address, long timeoutMillis) {
            var result = new CompletableFuture<Connection>();
            self.loop().schedule(1, () -> attempt(address, timeoutMillis, result));
            return result;
        }

        private void attempt(Address address, long millisLeft, CompletableFuture<Connection> result) {
            Port port = ports.get(address);
            if (millisLeft <= 0) {
                result.completeExceptionally(new ConnectException("Connection timed out: " + address));
            } else if (faults.isCut(self.host(), address.host()) || faults.isCut(address.host(), self.host())) {
                long wait = Math.min(millisLeft, CONNECT_AGAIN_MILLIS);
                self.loop().schedule(wait, () -> attempt(address, millisLeft - wait, result));
            } else if (port == null) {
                result.completeExceptionally(new ConnectException("Connection refused: " + address));
            } else {
                result.complete(open(port, address));
            }
        }

        /** The operating system accepts a connection even for a paused process, which hears of it later. */
        private Connection open(Port port, Address address) {
            var wire = new Wire(loop, random, faults, connectionsMade++, self, port.owner());
            var accepted = new SimulatedConnection(wire.toServer(), wire.toClient(), freeAddress(self.host()));
            if (port.owner().equals(self)) {
                port.onAccept().accept(accepted);
            } else {
                port.owner().loop().execute(() -> port.onAccept().accept(accepted));
            }
            return new SimulatedConnection(wire.toClient(), wire.toServer(), address);
        }
    }
}
