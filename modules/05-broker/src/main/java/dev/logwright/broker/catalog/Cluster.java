package dev.logwright.broker.catalog;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The cluster at one moment. It never changes: the catalog publishes a new one instead.
 *
 * @param controller the id of the broker that takes changes to topics
 * @param brokers those that are running
 * @param topics by name
 */
public record Cluster(String id, int controller, List<Node> brokers, SortedMap<String, Topic> topics) {
    public Cluster {
        brokers = List.copyOf(brokers);
        topics = Collections.unmodifiableSortedMap(new TreeMap<>(topics));
    }
}
