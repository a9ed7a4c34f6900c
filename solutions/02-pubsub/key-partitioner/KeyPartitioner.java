package dev.logwright.pubsub;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Chooses the partition for a record that has a key. The choice is the one that Kafka's Java client makes, so both
 * clients can write to one topic and still keep each key's records together.
 */
public final class KeyPartitioner {
    private static final int SEED = 0x9747b28c;
    private static final int MULTIPLIER = 0x5bd1e995;

    private static int scramble(int word) {
        int product = word * MULTIPLIER;
        return (product ^ (product >>> 24)) * MULTIPLIER;
    }

    /** Spreads the influence of the last few bytes over all 32 bits. */
    private static int avalanche(int hash) {
        int product = (hash ^ (hash >>> 13)) * MULTIPLIER;
        return product ^ (product >>> 15);
    }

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
        return (murmur2(key) & Integer.MAX_VALUE) % partitionCount;
    }

    /** Returns Austin Appleby's 32-bit MurmurHash2 of the key, with Kafka's seed. The key is not changed. */
    static int murmur2(byte[] key) {
        ByteBuffer bytes = ByteBuffer.wrap(key).order(ByteOrder.LITTLE_ENDIAN);
        int hash = SEED ^ key.length;
        while (bytes.remaining() >= Integer.BYTES) {
            hash = (hash * MULTIPLIER) ^ scramble(bytes.getInt());
        }
        if (bytes.hasRemaining()) {
            int tail = 0;
            for (int shift = 0; bytes.hasRemaining(); shift += Byte.SIZE) {
                tail |= Byte.toUnsignedInt(bytes.get()) << shift;
            }
            hash = (hash ^ tail) * MULTIPLIER;
        }
        return avalanche(hash);
    }
}
