package dev.logwright.clients;

import dev.logwright.pubsub.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A record that was read, and where it lies. */
public final class ConsumerRecord<K, V> {
    private final TopicPartition partition;
    private final long offset;
    private final long timestamp;
    private final @Nullable K key;
    private final @Nullable V value;

    ConsumerRecord(TopicPartition partition, long offset, long timestamp, @Nullable K key, @Nullable V value) {
        this.partition = partition;
        this.offset = offset;
        this.timestamp = timestamp;
        this.key = key;
        this.value = value;
    }

    public String topic() {
        return partition.topic();
    }

    public int partition() {
        return partition.partition();
    }

    public long offset() {
        return offset;
    }

    /** Milliseconds since 1970, by the producer's clock or the broker's, as the topic's settings say. */
    public long timestamp() {
        return timestamp;
    }

    public @Nullable K key() {
        return key;
    }

    /** Returns the value, which is null for a tombstone. */
    public @Nullable V value() {
        return value;
    }

    @Override
    public String toString() {
        return partition + "@" + offset + " " + key + "=" + value;
    }
}
