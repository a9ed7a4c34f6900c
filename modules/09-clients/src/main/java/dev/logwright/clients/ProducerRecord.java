package dev.logwright.clients;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record to send. A null value is a tombstone, which tells a compacted topic to forget the key. */
public final class ProducerRecord<K, V> {
    private final String topic;
    private final @Nullable Integer partition;
    private final @Nullable Long timestamp;
    private final @Nullable K key;
    private final @Nullable V value;
    private final Headers headers = new Headers();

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
        this(topic, partition, null, key, value);
    }

    /** A record with a timestamp, in milliseconds since 1970. If that is null, it is the time of sending. */
    public ProducerRecord(
            String topic, @Nullable Integer partition, @Nullable Long timestamp, @Nullable K key, @Nullable V value) {
        this(topic, partition, timestamp, key, value, List.of());
    }

    /** A record that starts with these headers. */
    public ProducerRecord(
            String topic,
            @Nullable Integer partition,
            @Nullable Long timestamp,
            @Nullable K key,
            @Nullable V value,
            Iterable<Header> headers) {
        if (partition != null) {
            Arguments.checkPartition(partition);
        }
        if (timestamp != null) {
            Arguments.checkTimestamp(timestamp);
        }
        this.topic = requireNonNull(topic, "topic");
        this.partition = partition;
        this.timestamp = timestamp;
        this.key = key;
        this.value = value;
        headers.forEach(this.headers::add);
    }

    public String topic() {
        return topic;
    }

    public @Nullable Integer partition() {
        return partition;
    }

    public @Nullable Long timestamp() {
        return timestamp;
    }

    /** Returns the headers, which may be added to until the record is sent. */
    public Headers headers() {
        return headers;
    }

    public @Nullable K key() {
        return key;
    }

    public @Nullable V value() {
        return value;
    }
}
