package dev.logwright.pubsub;

/**
 * Chooses the partition for a record that has a key. The choice is the one that Kafka's Java client makes, so both
 * clients can write to one topic and still keep each key's records together.
 */
public final class KeyPartitioner {
    // Add your own private fields and helper methods here.

    private KeyPartitioner() {}

    /**
     * Returns the key's hash, with its sign bit cleared, modulo {@code partitionCount}.
     *
     * @throws IllegalArgumentException if {@code partitionCount} is less than 1
     */
    public static int partition(byte[] key, int partitionCount) {
        if (partitionCount < 1) {
            throw new IllegalArgumentException("partitionCount must be at least 1, not " + partitionCount);
        }
        throw new UnsupportedOperationException("not written yet: KeyPartitioner.partition");
    }

    /** Returns Austin Appleby's 32-bit MurmurHash2 of the key, with Kafka's seed. The key is not changed. */
    static int murmur2(byte[] key) {
        throw new UnsupportedOperationException("not written yet: KeyPartitioner.murmur2");
    }
}
