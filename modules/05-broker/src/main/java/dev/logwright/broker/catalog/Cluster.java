package dev.logwright.broker.catalog;

import dev.logwright.pubsub.TopicPartition;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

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

    /** Returns the id of a partition's topic, if there is such a partition. */
    public Optional<UUID> topicIdOf(TopicPartition partition) {
        return Optional.ofNullable(topics.get(partition.topic()))
                .filter(topic -> partition.partition() >= 0
                        && partition.partition() < topic.partitions().size())
                .map(Topic::id);
    }

    /** Returns where a partition is, if there is such a partition. */
    public Optional<Placement> placementOf(TopicPartition partition) {
        return topicIdOf(partition)
                .map(id -> topics.get(partition.topic()))
                .map(topic -> topic.partitions().get(partition.partition()));
    }

    /** Returns a partition's leader, if it has one that is running. */
    public Optional<Node> leaderOf(TopicPartition partition) {
        return placementOf(partition)
                .flatMap(placement -> brokers.stream()
                        .filter(broker -> broker.id() == placement.leader())
                        .findFirst());
    }
}
