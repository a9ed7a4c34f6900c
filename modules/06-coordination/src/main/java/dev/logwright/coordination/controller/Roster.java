package dev.logwright.coordination.controller;

import dev.logwright.broker.catalog.Node;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.znode.Admission;
import dev.logwright.coordination.znode.Registration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The cluster's brokers. One is <em>live</em> only while its registration is the very one that was admitted, so a
 * restart counts as a death even if it was too quick for anyone to see the broker gone.
 */
final class Roster {
    /** In place of the epoch of a broker that was never admitted. */
    private static final long NO_EPOCH = -1;

    /** A registration, and the broker epoch that ZooKeeper gave it. */
    record Registered(int id, long epoch, Registration registration) {}

    private final SortedMap<Integer, Admission> admitted = new TreeMap<>();
    private final SortedMap<Integer, Registered> registered = new TreeMap<>();

    /** By broker epoch, which no two registrations share. */
    private final Set<Long> leaving = new TreeSet<>();

    void admit(int broker, Admission admission) {
        leaving.remove(admittedEpoch(broker));
        admitted.put(broker, admission);
    }

    /** Returns whether that is any change. */
    boolean setRegistered(List<Registered> now) {
        boolean changed =
                now.size() != registered.size() || !registered.values().containsAll(now);
        registered.clear();
        now.forEach(broker -> registered.put(broker.id(), broker));
        return changed;
    }

    /** Returns whether that is news. */
    boolean markLeaving(int broker) {
        return leaving.add(admittedEpoch(broker));
    }

    List<Registered> awaitingAdmission() {
        return registered.values().stream()
                .filter(broker -> !isLive(broker.id()))
                .toList();
    }

    Optional<Admission> lastAdmission(int broker) {
        return Optional.ofNullable(admitted.get(broker));
    }

    long admittedEpoch(int broker) {
        return lastAdmission(broker).map(Admission::brokerEpoch).orElse(NO_EPOCH);
    }

    boolean hasAdmitted(Credentials credentials) {
        return admittedEpoch(credentials.brokerId()) == credentials.brokerEpoch();
    }

    boolean isLive(int broker) {
        Registered present = registered.get(broker);
        return present != null && present.epoch() == admittedEpoch(broker);
    }

    List<Node> live() {
        return registered.values().stream()
                .filter(broker -> isLive(broker.id()))
                .map(broker -> new Node(
                        broker.id(),
                        broker.registration().address(),
                        broker.registration().rack()))
                .toList();
    }

    List<Integer> known() {
        return List.copyOf(admitted.keySet());
    }

    String rack(int broker) {
        return lastAdmission(broker).map(Admission::rack).orElse("");
    }

    boolean hasFailed(PartitionRecord partition, int broker) {
        return partition.hasFailedIn(admittedEpoch(broker));
    }

    Availability availability(PartitionRecord partition, List<Integer> replicas) {
        List<Integer> running = replicas.stream()
                .filter(broker -> isLive(broker) && !hasFailed(partition, broker))
                .toList();
        return new Availability(
                running,
                running.stream()
                        .filter(broker -> leaving.contains(admittedEpoch(broker)))
                        .toList());
    }
}
