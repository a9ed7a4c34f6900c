package dev.logwright.pubsub;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;

/**
 * A fixed number of logs, called partitions, that are published to as one.
 *
 * <p>Every published message is in exactly one partition, once. All messages with the same key are in the same
 * partition, in the order in which they were published. Nothing else is promised about place or order.
 */
public final class Topic {
    private final List<MemoryLog> partitions;
    private final StickyPartitioner keyless;

    /** Creates a topic of empty partitions, which places messages that have no key with {@code keyless}. */
    public Topic(int partitionCount, StickyPartitioner keyless) {
        if (partitionCount < 1) {
            throw new IllegalArgumentException("partitionCount must be at least 1, not " + partitionCount);
        }
        this.partitions = Stream.generate(MemoryLog::new).limit(partitionCount).toList();
        this.keyless = keyless;
    }

    /** Appends a message to one of the partitions, and says where it went. */
    public TopicEntry publish(Message message) {
        int partition = choosePartition(message);
        long offset = partitions.get(partition).append(message);
        return new TopicEntry(partition, offset, message);
    }

    /** Returns the number of partitions. */
    public int partitionCount() {
        return partitions.size();
    }

    /** Returns the log of one partition, numbered from 0. */
    public MemoryLog partition(int partition) {
        return partitions.get(partition);
    }

    private int choosePartition(Message message) {
        String key = message.key();
        if (key == null) {
            return keyless.partition(message.value().getBytes(UTF_8).length, partitionCount(), partition -> true);
        }
        return KeyPartitioner.partition(key.getBytes(UTF_8), partitionCount());
    }
}
