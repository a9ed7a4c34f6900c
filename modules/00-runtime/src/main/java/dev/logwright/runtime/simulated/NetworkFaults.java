package dev.logwright.runtime.simulated;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** What goes wrong between the hosts of a {@link SimulatedNetwork}. */
public final class NetworkFaults {
    private final List<Hold> holds = new ArrayList<>();
    private final List<Consumer<Packet>> watchers = new ArrayList<>();
    private final Set<String> withoutPower = new LinkedHashSet<>();
    private final Set<SimulatedStream> streams = new LinkedHashSet<>();
    private ToLongFunction<Packet> delay = packet -> 0;

    NetworkFaults() {}

    /**
     * Holds every packet that {@code choice} picks. Picking by the two hosts alone makes a partition, one way or both,
     * across which connections neither open nor close.
     */
    public Hold hold(Predicate<Packet> choice) {
        var hold = new Hold(this, choice);
        holds.add(hold);
        return hold;
    }

    /** Releases every hold. */
    public void releaseAll() {
        holds.clear();
        wakeStreams();
    }

    /** Makes each packet sent from now on take this many milliseconds longer. */
    public void setDelay(ToLongFunction<Packet> millis) {
        delay = millis;
    }

    /** Breaks every connection whose two hosts are picked, in either order. What was under way is lost. */
    public void breakConnections(BiPredicate<String, String> hosts) {
        for (SimulatedStream stream : List.copyOf(streams)) {
            if (hosts.test(stream.from(), stream.to())) {
                stream.breakConnection();
            }
        }
    }

    /** Shows {@code watcher} each packet as it is sent. */
    public void watch(Consumer<Packet> watcher) {
        watchers.add(watcher);
    }

    /** Whether nothing at all gets from one host to the other. */
    public boolean isCut(String from, String to) {
        if (withoutPower.contains(from) || withoutPower.contains(to)) {
            return true;
        }
        Packet probe = Packet.empty(from, to);
        return holds.stream().anyMatch(hold -> hold.chooses(probe));
    }

    /** Tells the watchers of a packet, and returns for how many milliseconds it is delayed. */
    long sent(Packet packet) {
        watchers.forEach(watcher -> watcher.accept(packet));
        return delay.applyAsLong(packet);
    }

    /** Every hold is asked, since each keeps its own list of what it has caught. */
    boolean isHeld(Packet packet, SimulatedStream stream) {
        boolean held = false;
        for (Hold hold : holds) {
            held |= hold.catches(packet, stream);
        }
        return held;
    }

    void remove(Hold hold) {
        holds.remove(hold);
        wakeStreams();
    }

    void powerOff(String host) {
        withoutPower.add(host);
    }

    void powerOn(String host) {
        if (withoutPower.remove(host)) {
            wakeStreams();
        }
    }

    void opened(SimulatedStream stream) {
        streams.add(stream);
    }

    void finished(SimulatedStream stream) {
        streams.remove(stream);
    }

    /** A held stream has no task waiting for it, so it must be told when its way may be clear. */
    void wakeStreams() {
        List.copyOf(streams).forEach(SimulatedStream::wake);
    }

    /** Closes the connections of a process that has ended, as its operating system would, or silently. */
    void disconnect(Endpoint ended, boolean silently) {
        for (SimulatedStream stream : List.copyOf(streams)) {
            stream.processEnded(ended, silently);
        }
    }
}
