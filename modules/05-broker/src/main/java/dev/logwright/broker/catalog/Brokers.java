package dev.logwright.broker.catalog;

import java.util.List;

/** The brokers that a {@link Draft} may give replicas to. */
public interface Brokers {
    /** Returns the ids of all that belong to the cluster, even if they are down. */
    List<Integer> known();

    int running();

    /**
     * Chooses the replicas of a topic's new partitions, on running brokers as far as there are enough.
     *
     * @param existing the partitions that the topic has already
     * @param replicationFactor from 1 to the number of known brokers
     */
    List<List<Integer>> place(List<Placement> existing, int count, int replicationFactor);
}
