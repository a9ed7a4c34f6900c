package dev.logwright.broker.handler;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.partition.Partition;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch.PartitionRequest;
import dev.logwright.wire.message.Fetch.PartitionResponse;
import java.util.function.Function;

/**
 * One partition's share of a fetch. It looks the partition up at every use, since leadership can be lost during a wait,
 * and keeps the first error that it meets for the response.
 */
final class PartitionFetch implements FetchSource {
    private final Partitions partitions;
    private final TopicPartition id;
    private final PartitionRequest request;
    private final boolean readCommitted;
    private ErrorCode error = ErrorCode.NONE;

    PartitionFetch(Partitions partitions, TopicPartition id, PartitionRequest request, boolean readCommitted) {
        this.partitions = partitions;
        this.id = id;
        this.request = request;
        this.readCommitted = readCommitted;
    }

    TopicPartition id() {
        return id;
    }

    @Override
    public int maxBytes() {
        return request.maxBytes();
    }

    @Override
    public boolean hasFailed() {
        bytesAvailable(0); // An error is found only by trying, and this is the cheapest try.
        return error != ErrorCode.NONE;
    }

    @Override
    public int bytesAvailable(int enough) {
        return attempt(partition -> partition.bytesAvailable(request.fetchOffset(), readCommitted, enough), 0);
    }

    @Override
    public Chunk read(int maxBytes, boolean atLeastOneBatch) {
        return attempt(
                partition -> partition.read(request.fetchOffset(), readCommitted, maxBytes, atLeastOneBatch),
                Chunk.EMPTY);
    }

    /** Wraps what {@link #read} gave, in the same task. */
    PartitionResponse response(Chunk records) {
        if (error != ErrorCode.NONE) {
            return new PartitionResponse(id.partition(), error, -1, -1, -1, null, Chunk.EMPTY);
        }
        Partition partition = partitions.leading(id, request.currentLeaderEpoch());
        return new PartitionResponse(
                id.partition(),
                ErrorCode.NONE,
                partition.highWatermark(),
                partition.lastStableOffset(),
                partition.startOffset(),
                readCommitted ? partition.abortedFrom(request.fetchOffset()) : null,
                records);
    }

    private <T> T attempt(Function<Partition, T> use, T otherwise) {
        try {
            return error == ErrorCode.NONE
                    ? use.apply(partitions.leading(id, request.currentLeaderEpoch()))
                    : otherwise;
        } catch (Refusal refusal) {
            error = refusal.error();
            return otherwise;
        }
    }
}
