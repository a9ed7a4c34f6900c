package dev.logwright.clients.internal.producer;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.wire.ErrorCode;

/** An application's own choice of partition. */
@FunctionalInterface
public interface CustomPartitioner {
    int partition(OutgoingRecord record, int partitionCount);

    /** Turns the partitioner's mistakes into a {@link ClientFailure}, so that they cost one record and not the loop. */
    default int checkedPartition(OutgoingRecord record, int partitionCount) {
        int chosen;
        try {
            chosen = partition(record, partitionCount);
        } catch (RuntimeException e) {
            throw new ClientFailure(ErrorCode.INVALID_RECORD, "the partitioner threw " + e, e);
        }
        if (chosen < 0 || chosen >= partitionCount) {
            String reason = "the partitioner chose " + chosen + ", and the partitions are 0 to " + (partitionCount - 1);
            throw new ClientFailure(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, reason);
        }
        return chosen;
    }
}
