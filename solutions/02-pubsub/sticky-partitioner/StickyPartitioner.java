package dev.logwright.pubsub;

import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Chooses partitions for one topic's keyless records. It stays with one partition for a batch's worth of bytes, so that
 * batches fill, and then moves to another at random, so that the load evens out. Not safe for use by several threads.
 */
public final class StickyPartitioner {
    private final RandomGenerator random;
    private final int batchBytes;

    private static final int NONE = -1;

    private int current = NONE;
    private long bytesInRun;

    private static IntPredicate usable(int partitionCount, IntPredicate isAvailable) {
        // With nothing available the record must still wait somewhere, and any partition is as good as another.
        return IntStream.range(0, partitionCount).anyMatch(isAvailable) ? isAvailable : partition -> true;
    }

    private boolean canStay(int partitionCount, IntPredicate isAvailable) {
        if (current == NONE || current >= partitionCount || bytesInRun >= batchBytes) {
            return false;
        }
        // The first test spares nearly every record a look at the other partitions.
        return isAvailable.test(current) || usable(partitionCount, isAvailable).test(current);
    }

    private int another(int partitionCount, IntPredicate isAvailable) {
        int[] others = IntStream.range(0, partitionCount)
                .filter(usable(partitionCount, isAvailable))
                .filter(partition -> partition != current)
                .toArray();
        return others.length == 0 ? current : others[random.nextInt(others.length)];
    }

    /**
     * Creates a partitioner that has not chosen a partition yet.
     *
     * @param random the source of every choice, so that one seed gives one sequence of partitions
     * @param batchBytes how many bytes make a run complete; with 0, every record is a run of its own
     */
    public StickyPartitioner(RandomGenerator random, int batchBytes) {
        if (batchBytes < 0) {
            throw new IllegalArgumentException("batchBytes must be at least 0, not " + batchBytes);
        }
        this.random = random;
        this.batchBytes = batchBytes;
    }

    /**
     * Returns the partition for the next record, and counts the record towards that partition's run.
     *
     * <p>The <em>usable</em> partitions are the available ones, or all of them if none is available. The current run
     * goes on while its partition is usable and it holds fewer than {@code batchBytes}. Otherwise a new run starts, on
     * one of the other usable partitions, each as likely as the next, or on the same one if there is no other.
     *
     * @param recordBytes the record's size, 0 or more
     * @param partitionCount how many partitions the topic has now, 1 or more; it may rise or fall between calls
     * @param isAvailable whether a partition can take records now; it is asked only about partitions that exist
     */
    public int partition(int recordBytes, int partitionCount, IntPredicate isAvailable) {
        if (recordBytes < 0) {
            throw new IllegalArgumentException("recordBytes must be at least 0, not " + recordBytes);
        }
        if (partitionCount < 1) {
            throw new IllegalArgumentException("partitionCount must be at least 1, not " + partitionCount);
        }
        if (!canStay(partitionCount, isAvailable)) {
            current = another(partitionCount, isAvailable);
            bytesInRun = 0;
        }
        bytesInRun += recordBytes;
        return current;
    }
}
