package dev.logwright.clients;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A record to send. A null value is a tombstone, which tells a compacted topic to forget the key. */
public final class ProducerRecord<K, V> {
    private final String topic;
    private final @Nullable Integer partition;
    private final @Nullable K key;
    private final @Nullable V value;

    /** A record with no key. The producer fills a batch for one partition, and then moves to another. */
    public ProducerRecord(String topic, @Nullable V value) {
        this(topic, null, null, value);
    }

    /** A record that goes to its key's partition: the same one that Kafka's Java client would choose. */
    public ProducerRecord(String topic, @Nullable K key, @Nullable V value) {
        this(topic, null, key, value);
    }

    /** A record for the given partition, or for the producer's choice if that is null. */
    public ProducerRecord(String topic, @Nullable Integer partition, @Nullable K key, @Nullable V value) {
        if (partition != null) {
            Arguments.checkPartition(partition);
        }
        this.topic = requireNonNull(topic, "topic");
        this.partition = partition;
        this.key = key;
        this.value = value;
    }

    public String topic() {
        return topic;
    }

    public @Nullable Integer partition() {
        return partition;
    }

    public @Nullable K key() {
        return key;
    }

    public @Nullable V value() {
        return value;
    }
}
