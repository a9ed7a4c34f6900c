package dev.logwright.clients;

import static java.util.Objects.requireNonNull;

import dev.logwright.pubsub.TopicPartition;
import java.time.Duration;
import java.util.Collection;
import java.util.List;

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

    /** Returns a copy that the caller can no longer change. */
    static List<TopicPartition> partitions(Collection<TopicPartition> partitions) {
        List<TopicPartition> copy = List.copyOf(partitions);
        for (TopicPartition each : copy) {
            requireNonNull(each.topic(), "topic");
            checkPartition(each.partition());
        }
        return copy;
    }
}
