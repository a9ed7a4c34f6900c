package dev.logwright.clients;

import static java.util.Objects.requireNonNull;

import dev.logwright.clients.internal.group.Committed;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.TopicName;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks what callers pass, on their own threads, where a mistake can be thrown back at them. */
final class Arguments {
    private Arguments() {}

    /** A timeout too long to count, such as {@code ChronoUnit.FOREVER}'s, becomes a century. */
    static long millis(Duration timeout) {
        if (timeout.isNegative()) {
            throw new IllegalArgumentException("a timeout cannot be negative, and this one is " + timeout);
        }
        Duration century = Duration.ofDays(36_525);
        return (timeout.compareTo(century) > 0 ? century : timeout).toMillis();
    }

    static void checkPartition(int partition) {
        if (partition < 0) {
            throw new IllegalArgumentException("partitions are numbered from 0, so there is no partition " + partition);
        }
    }

    static void checkOffset(long offset) {
        if (offset < 0) {
            throw new IllegalArgumentException("offsets count from 0, so there is no offset " + offset);
        }
    }

    static void checkTimestamp(long timestamp) {
        if (timestamp < 0) {
            throw new IllegalArgumentException("a timestamp counts from 1970, so it cannot be " + timestamp);
        }
    }

    /** Returns a copy that the caller can no longer change. */
    static List<TopicPartition> partitions(Collection<TopicPartition> partitions) {
        List<TopicPartition> copy = List.copyOf(partitions);
        for (TopicPartition each : copy) {
            requireNonNull(each.topic(), "topic");
            checkPartition(each.partition());
        }
        return copy;
    }

    static <T> Map<TopicPartition, T> byPartition(Map<TopicPartition, T> values) {
        var copy = new TreeMap<TopicPartition, T>();
        partitions(values.keySet())
                .forEach(each -> copy.put(each, requireNonNull(values.get(each), "the value for " + each)));
        return copy;
    }

    static Map<TopicPartition, Committed> offsets(Map<TopicPartition, OffsetAndMetadata> offsets) {
        var checked = new TreeMap<TopicPartition, Committed>();
        byPartition(offsets).forEach((partition, offset) -> checked.put(partition, offset.committed()));
        return checked;
    }

    /** A group would wait for ever for a topic that cannot exist. */
    static List<String> topics(Collection<String> topics) {
        List<String> copy = List.copyOf(topics);
        for (String name : copy) {
            TopicName.problem(name).ifPresent(problem -> {
                throw new IllegalArgumentException(problem);
            });
        }
        return copy;
    }
}
