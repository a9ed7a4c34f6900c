package dev.logwright.runtime.simulated;

import dev.logwright.runtime.EventLoop;
import java.nio.ByteBuffer;
import java.util.random.RandomGenerator;

/** The two streams of one connection, and what they share. */
final class Wire {
    private static final int LONGEST_DELAY_MILLIS = 2;

    private final EventLoop world;
    private final RandomGenerator random;
    private final NetworkFaults faults;
    private final long number;
    private final SimulatedStream toServer;
    private final SimulatedStream toClient;

    Wire(EventLoop world, RandomGenerator random, NetworkFaults faults, long number, Endpoint client, Endpoint server) {
        this.world = world;
        this.random = random;
        this.faults = faults;
        this.number = number;
        toServer = new SimulatedStream(this, client, server);
        toClient = new SimulatedStream(this, server, client);
        faults.opened(toServer);
        faults.opened(toClient);
    }

    SimulatedStream toServer() {
        return toServer;
    }

    SimulatedStream toClient() {
        return toClient;
    }

    NetworkFaults faults() {
        return faults;
    }

    Packet pack(SimulatedStream stream, ByteBuffer bytes) {
        return new Packet(stream.from(), stream.to(), number, stream == toClient, bytes);
    }

    /** Calls {@code onArrival} when the packet has served its delay. */
    void send(Packet packet, Runnable onArrival) {
        long delay = faults.sent(packet);
        if (delay > 0) {
            world.schedule(delay, onArrival);
        } else {
            onArrival.run();
        }
    }

    int nextDelay() {
        return random.nextInt(LONGEST_DELAY_MILLIS + 1);
    }

    /** Chooses how many of these bytes one read gets, since TCP may cut them anywhere. */
    int nextPieceOf(int bytes) {
        return random.nextBoolean() ? bytes : 1 + random.nextInt(bytes);
    }

    void breakApart() {
        toServer.reset();
        toClient.reset();
    }
}
