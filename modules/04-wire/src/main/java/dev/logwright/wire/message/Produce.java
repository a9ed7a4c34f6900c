package dev.logwright.wire.message;

import dev.logwright.runtime.Chunk;
import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Appends one record batch to each of some partitions. */
public final class Produce {
    /**
     * Versions before 3 carry record formats that Logwright does not store. They are advertised all the same, because
     * librdkafka 2.0 will not compress unless it sees version 0. It never sends it.
     */
    public static final Api<Request, Response> API = Api.of(
                    0, "Produce", new VersionRange(3, 7), 9, Request.class, Response.class)
            .advertisedFrom(0);

    private Produce() {}

    /**
     * Batches to append.
     *
     * @param acks when to answer: 1 once the leader has the batch, -1 once the in-sync replicas have it, 0 never
     * @param timeoutMs how long the leader may wait for those replicas
     */
    public record Request(@Nullable String transactionalId, short acks, int timeoutMs, List<TopicRequest> topics) {}

    public record TopicRequest(String name, List<PartitionRequest> partitions) {}

    public record PartitionRequest(int index, @Nullable Chunk records) {}

    public record Response(List<TopicResponse> topics, int throttleTimeMs) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    /**
     * What became of one batch.
     *
     * @param baseOffset the offset given to its first record
     * @param logAppendTimeMs the time that the broker stamped on it, or -1 if the producer's timestamps were kept
     */
    public record PartitionResponse(
            int index,
            ErrorCode error,
            long baseOffset,
            long logAppendTimeMs,
            @Since(5) @Default("-1") long logStartOffset) {}
}
