package dev.logwright.coordination.controller;

import java.util.List;

/** Chooses the brokers for one new partition, so that work is shared evenly and no rack holds more of it than it must. */
final class ReplicaPlacement {
    private ReplicaPlacement() {}

    /**
     * Returns the ids of {@code replicationFactor} different brokers, chosen one at a time.
     *
     * <p>The first will lead. It has the fewest {@code topicLeaders}; among equals the fewest {@code topicReplicas}, then
     * {@code allLeaders}, then {@code allReplicas}. Each further one is from a rack that has the fewest of those chosen so
     * far, among the racks with a broker left. It has the fewest {@code topicReplicas}; among equals the <em>most</em> {@code
     * topicLeaders}, since the others will soon be given a replica to lead; then the fewest {@code allReplicas}. Any tie
     * that remains goes to the broker that comes first in the list.
     *
     * @param brokers at least {@code replicationFactor} of them, which is at least 1. The list must not be changed
     */
    static List<Integer> choose(List<BrokerLoad> brokers, int replicationFactor) {
        throw new UnsupportedOperationException("not written yet: ReplicaPlacement.choose");
    }

    // Add your own private fields and helper methods here.
}
