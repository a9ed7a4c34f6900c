package dev.logwright.pubsub;

import java.util.Comparator;

/** Names one partition of one topic. Partitions are numbered from 0. */
public record TopicPartition(String topic, int partition) implements Comparable<TopicPartition> {
    private static final Comparator<TopicPartition> ORDER =
            Comparator.comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition);

    @Override
    public int compareTo(TopicPartition other) {
        return ORDER.compare(this, other);
    }

    /** Returns Kafka's spelling, such as {@code orders-2}. */
    @Override
    public String toString() {
        return topic + "-" + partition;
    }
}
