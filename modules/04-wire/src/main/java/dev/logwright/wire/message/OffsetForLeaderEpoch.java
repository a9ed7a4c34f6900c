package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.util.List;

/** Asks a leader where an epoch ends in its log. A consumer that has read past there has read records that are gone. */
public final class OffsetForLeaderEpoch {
    public static final Api<Request, Response> API =
            Api.of(23, "OffsetForLeaderEpoch", new VersionRange(2, 3), 4, Request.class, Response.class);

    private OffsetForLeaderEpoch() {}

    /** The replica id is -1 for a consumer. Version 2 does not say who asks, and Kafka's value for that is -2. */
    public record Request(@Since(3) @Default("-2") int replicaId, List<TopicRequest> topics) {}

    public record TopicRequest(String name, List<PartitionRequest> partitions) {}

    /**
     * One question.
     *
     * @param currentLeaderEpoch the epoch that the sender believes in, or -1 to skip the check
     * @param leaderEpoch the one whose end is wanted
     */
    public record PartitionRequest(int index, int currentLeaderEpoch, int leaderEpoch) {}

    public record Response(int throttleTimeMs, List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    /** The latest epoch that is not above the one asked for, and the offset after its last. Both are -1 if unknown. */
    public record PartitionResponse(ErrorCode error, int index, int leaderEpoch, long endOffset) {}
}
