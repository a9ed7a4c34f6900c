package dev.logwright.clients;

import dev.logwright.clients.internal.consumer.FetchedRecord;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordHeader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A record that was read, and where it lies. */
public final class ConsumerRecord<K, V> {
    private final TopicPartition partition;
    private final long offset;
    private final long timestamp;
    private final BatchHeader batch;
    private final @Nullable K key;
    private final @Nullable V value;
    private final Headers headers = new Headers();

    ConsumerRecord(TopicPartition partition, FetchedRecord fetched, @Nullable K key, @Nullable V value) {
        this.partition = partition;
        this.offset = fetched.record().offset();
        this.timestamp = fetched.record().timestamp();
        this.batch = fetched.batch();
        this.key = key;
        this.value = value;
        for (RecordHeader header : fetched.record().headers()) {
            headers.add(header.key(), header.valueBytes());
        }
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

    public TimestampType timestampType() {
        return TimestampType.valueOf(batch.timestampType().name());
    }

    /** Returns the epoch of the leader that wrote the record, if its batch says. */
    public Optional<Integer> leaderEpoch() {
        return Optional.of(batch.leaderEpoch()).filter(epoch -> epoch >= 0);
    }

    public Headers headers() {
        return headers;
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
