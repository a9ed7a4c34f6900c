package dev.logwright.runtime.simulated;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Keeps chosen packets from arriving. As in TCP, whatever follows one on its connection waits behind it, and it can
 * still arrive after its sender has given up and closed the connection.
 */
public final class Hold {
    private final NetworkFaults faults;
    private final Map<Packet, SimulatedStream> caught = new LinkedHashMap<>();
    private Predicate<Packet> choice;

    Hold(NetworkFaults faults, Predicate<Packet> choice) {
        this.faults = faults;
        this.choice = choice;
    }

    /** Returns the packets that would have arrived by now, oldest first. */
    public List<Packet> caught() {
        return List.copyOf(caught.keySet());
    }

    /** Keeps what it has caught, and lets later packets by. */
    public void catchNoMore() {
        choice = packet -> false;
        faults.wakeStreams();
    }

    /** Ends the hold, and lets what it caught arrive. */
    public void release() {
        faults.remove(this);
    }

    /** Ends the hold, and loses what it caught. TCP leaves no gaps, so those packets' connections break. */
    public void drop() {
        caught.values().forEach(SimulatedStream::breakConnection);
        release();
    }

    boolean chooses(Packet packet) {
        return choice.test(packet);
    }

    boolean catches(Packet packet, SimulatedStream stream) {
        if (chooses(packet)) {
            caught.put(packet, stream);
        }
        return caught.containsKey(packet);
    }
}
