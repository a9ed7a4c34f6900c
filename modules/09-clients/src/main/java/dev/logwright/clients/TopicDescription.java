package dev.logwright.clients;

import dev.logwright.wire.message.Metadata;
import java.util.Comparator;
import java.util.List;

/** A topic, as one broker saw it at one moment. */
public final class TopicDescription {
    private final String name;
    private final List<PartitionInfo> partitions;

    TopicDescription(Metadata.TopicResponse topic) {
        name = topic.name();
        partitions = topic.partitions().stream()
                .map(PartitionInfo::new)
                .sorted(Comparator.comparingInt(PartitionInfo::partition))
                .toList();
    }

    public String name() {
        return name;
    }

    /** Returns the partitions in the order of their numbers. */
    public List<PartitionInfo> partitions() {
        return partitions;
    }

    @Override
    public String toString() {
        return name + " " + partitions;
    }
}
