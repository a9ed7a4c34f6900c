package dev.logwright.wire.message;

import dev.logwright.runtime.Chunk;
import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads record batches from some partitions, and waits for them if there are too few. */
public final class Fetch {
    public static final Api<Request, Response> API =
            Api.of(1, "Fetch", new VersionRange(4, 10), 12, Request.class, Response.class);

    private Fetch() {}

    /**
     * Where to read, and how much.
     *
     * @param replicaId the broker that asks, or -1 for a consumer
     * @param maxWaitMs how long to wait for {@code minBytes} to be there
     * @param isolationLevel 0 to read everything, 1 to stop at the first open transaction
     * @param sessionId names a <em>fetch session</em>, in which a broker remembers the partitions from one fetch to the
     *     next. The id 0 and the epoch -1 mean that there is none, and the request names every partition that it wants
     * @param forgottenTopics partitions to drop from the session
     */
    public record Request(
            int replicaId,
            int maxWaitMs,
            int minBytes,
            int maxBytes,
            byte isolationLevel,
            @Since(7) int sessionId,
            @Since(7) @Default("-1") int sessionEpoch,
            List<TopicRequest> topics,
            @Since(7) List<ForgottenTopic> forgottenTopics) {}

    public record TopicRequest(String name, List<PartitionRequest> partitions) {}

    /**
     * Where to read in one partition.
     *
     * @param currentLeaderEpoch the epoch that the sender believes in, or -1 to skip the check
     * @param logStartOffset where a follower's own log starts; -1 from a consumer
     */
    public record PartitionRequest(
            int index,
            @Since(9) @Default("-1") int currentLeaderEpoch,
            long fetchOffset,
            @Since(5) @Default("-1") long logStartOffset,
            int maxBytes) {}

    public record ForgottenTopic(String name, List<Integer> partitions) {}

    public record Response(
            int throttleTimeMs,
            @Since(7) ErrorCode error,
            @Since(7) int sessionId,
            List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    /**
     * What was read from one partition.
     *
     * @param abortedTransactions those that overlap the records; null at isolation level 0
     * @param records batches as they lie in the log, of which the last may be cut short. Send {@link Chunk#EMPTY} for
     *     none: the protocol allows null, but librdkafka cannot read it
     */
    public record PartitionResponse(
            int index,
            ErrorCode error,
            long highWatermark,
            long lastStableOffset,
            @Since(5) @Default("-1") long logStartOffset,
            @Nullable List<AbortedTransaction> abortedTransactions,
            @Nullable Chunk records) {}

    public record AbortedTransaction(long producerId, long firstOffset) {}
}
