package dev.logwright.clients;

import org.jspecify.annotations.Nullable;

/** Chooses partitions in the producer's stead. It runs on the producer's thread, so it must not wait for anything. */
@FunctionalInterface
public interface Partitioner {
    /**
     * Returns a number from 0 up to, but not including, the count. If it returns another, or throws, that record fails.
     * The key and the value have been serialized, and must not be changed.
     */
    int partition(String topic, byte @Nullable [] key, byte @Nullable [] value, int partitionCount);
}
