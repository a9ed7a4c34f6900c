package dev.logwright.groups;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.settings.Setting;
import dev.logwright.broker.settings.TopicSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A compacted topic in which coordinators keep their state. Each key belongs to one partition, whose leader is its coordinator.
 *
 * @param minInSync nothing, to take the broker's {@code min.insync.replicas}
 * @param badKey the error for a key that is too long
 */
public record InternalTopic(
        String name, int partitions, int replicas, int segmentBytes, OptionalInt minInSync, ErrorCode badKey) {
    private static final int LONGEST_KEY = 1_000;

    /** Returns the partition that keeps a key, if the topic has been made. */
    public Optional<TopicPartition> homeOf(String key, Cluster cluster) {
        if (key.length() > LONGEST_KEY) {
            throw new Refusal(badKey, "an id may have " + LONGEST_KEY + " characters");
        }
        return Optional.ofNullable(cluster.topics().get(name))
                .map(topic -> new TopicPartition(
                        name, partitionOf(key, topic.partitions().size())));
    }

    /** Returns a key's coordinator, or throws the {@link Refusal} that says why it has none. */
    public Node coordinatorOf(String key, Cluster cluster) {
        TopicPartition home = homeOf(key, cluster)
                .orElseThrow(() -> new Refusal(ErrorCode.COORDINATOR_NOT_AVAILABLE, name + " has not been made yet"));
        return cluster.leaderOf(home)
                .orElseThrow(() -> new Refusal(ErrorCode.COORDINATOR_NOT_AVAILABLE, home + " has no leader"));
    }

    /** This is Kafka's formula, which some tools repeat. */
    static int partitionOf(String key, int partitions) {
        int hash = key.hashCode();
        return hash == Integer.MIN_VALUE ? 0 : Math.abs(hash) % partitions;
    }

    Change creation() {
        var settings = new ArrayList<>(
                List.of(set(TopicSettings.CLEANUP_POLICY, "compact"), set(TopicSettings.SEGMENT_BYTES, segmentBytes)));
        minInSync.ifPresent(least -> settings.add(set(TopicSettings.MIN_INSYNC_REPLICAS, least)));
        return new Change.CreateInternal(name, partitions, replicas, settings);
    }

    private static Change.Edit set(Setting<?> setting, Object value) {
        return new Change.Edit(setting.name(), Change.Operation.SET, value.toString());
    }
}
