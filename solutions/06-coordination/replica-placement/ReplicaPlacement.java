package dev.logwright.coordination.controller;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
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
        var chosen = new ArrayList<BrokerLoad>();
        Comparator<BrokerLoad> asLeader = Comparator.comparingInt(BrokerLoad::topicLeaders)
                .thenComparingInt(BrokerLoad::topicReplicas)
                .thenComparingInt(BrokerLoad::allLeaders)
                .thenComparingInt(BrokerLoad::allReplicas);
        Comparator<BrokerLoad> asFollower = Comparator.comparingLong((BrokerLoad broker) -> rackmates(broker, chosen))
                .thenComparingInt(BrokerLoad::topicReplicas)
                .thenComparing(BrokerLoad::topicLeaders, Comparator.reverseOrder())
                .thenComparingInt(BrokerLoad::allReplicas);
        var left = new ArrayList<>(brokers);
        while (chosen.size() < replicationFactor) {
            BrokerLoad best = Collections.min(left, chosen.isEmpty() ? asLeader : asFollower);
            left.remove(best);
            chosen.add(best);
        }
        return chosen.stream().map(BrokerLoad::id).toList();
    }

    private static long rackmates(BrokerLoad broker, List<BrokerLoad> chosen) {
        return chosen.stream()
                .filter(other -> other.rack().equals(broker.rack()))
                .count();
    }
}
