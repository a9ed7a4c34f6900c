package dev.logwright.clients;

import static java.util.Objects.requireNonNull;

import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.LogRecord;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Reads the partitions that it is assigned, each in order from its position. It follows leaders as they move and
 * brokers as they restart. It is thread-safe, and closing it ends another thread's poll.
 *
 * <p>A call that must ask a broker keeps trying for {@code default.api.timeout.ms}, and then throws a {@link
 * ClientException}. Polling with no partitions, seeking in one that is not assigned, or using a closed consumer is an
 * {@code IllegalStateException}.
 */
public final class Consumer<K, V> implements AutoCloseable {
    private final Deserializer<K> keyDeserializer;
    private final Deserializer<V> valueDeserializer;
    private final ClientThread thread;
    private final ConsumerCore core;

    /**
     * Makes a consumer, which connects when it is first asked for something.
     *
     * @throws IllegalArgumentException if a setting is unknown or has a bad value, or {@code bootstrap.servers} is missing
     */
    public Consumer(Map<String, ?> settings, Deserializer<K> keyDeserializer, Deserializer<V> valueDeserializer) {
        ConsumerSettings checked = ConsumerSettings.of(settings);
        this.keyDeserializer = requireNonNull(keyDeserializer, "keyDeserializer");
        this.valueDeserializer = requireNonNull(valueDeserializer, "valueDeserializer");
        thread = new ClientThread("consumer");
        core = new ConsumerCore(thread.environment(), checked);
    }

    /**
     * Reads these partitions from now on, and no others. One that was assigned already keeps its position. A new one
     * starts where {@code auto.offset.reset} says, unless you seek.
     */
    public void assign(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        thread.run(() -> core.assign(checked));
    }

    /**
     * Returns up to {@code max.poll.records} records as soon as there are any, or none after the timeout.
     *
     * @throws ClientException if the next record is damaged or cannot be deserialized, or a partition has been failing
     *     for {@code default.api.timeout.ms}. No record is skipped: poll to try again, or seek past it
     */
    public ConsumerRecords<K, V> poll(Duration timeout) {
        long millis = Arguments.millis(timeout);
        thread.await(() -> core.awaitRecords(millis));
        return new ConsumerRecords<>(thread.call(() -> core.take(this::deserialize)));
    }

    /** Makes the next poll of this partition start at {@code offset}. */
    public void seek(TopicPartition partition, long offset) {
        if (offset < 0) {
            throw new IllegalArgumentException("offsets count from 0, so there is no offset " + offset);
        }
        thread.run(() -> core.seek(partition, offset));
    }

    /** Goes back to the first record that each partition still has. No partitions stands for all that are assigned. */
    public void seekToBeginning(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        thread.run(() -> core.seekToBeginning(checked));
    }

    /** Returns the offset from which the next poll will read. */
    public long position(TopicPartition partition) {
        return thread.await(() -> core.position(partition));
    }

    /** Returns the first offset that each partition still has. They need not be assigned. */
    public Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        return thread.await(() -> core.beginningOffsets(checked));
    }

    /** Returns the offset after the last that can be read in each partition. They need not be assigned. */
    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions) {
        List<TopicPartition> checked = Arguments.partitions(partitions);
        return thread.await(() -> core.endOffsets(checked));
    }

    @Override
    public void close() {
        thread.close();
    }

    private ConsumerRecord<K, V> deserialize(TopicPartition partition, LogRecord record) {
        byte[] key = record.keyBytes();
        byte[] value = record.valueBytes();
        return new ConsumerRecord<>(
                partition,
                record.offset(),
                record.timestamp(),
                key == null ? null : keyDeserializer.deserialize(partition.topic(), key),
                value == null ? null : valueDeserializer.deserialize(partition.topic(), value));
    }
}
