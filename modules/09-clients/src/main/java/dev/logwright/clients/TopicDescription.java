package dev.logwright.clients;

import dev.logwright.wire.message.Metadata;
import java.util.List;

/** A topic, as one broker saw it at one moment. */
public final class TopicDescription {
    private final String name;
    private final boolean internal;
    private final List<PartitionInfo> partitions;

    TopicDescription(Metadata.TopicResponse topic) {
        name = topic.name();
        internal = topic.isInternal();
        partitions = PartitionInfo.inOrder(topic.partitions());
    }

    public String name() {
        return name;
    }

    /** Whether the cluster keeps the topic for itself, as it does {@code __consumer_offsets}. */
    public boolean isInternal() {
        return internal;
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
