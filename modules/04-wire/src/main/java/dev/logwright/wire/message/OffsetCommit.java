package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.Until;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a group's coordinator where the group is to resume in some partitions. */
public final class OffsetCommit {
    public static final Api<Request, Response> API =
            Api.of(8, "OffsetCommit", new VersionRange(2, 7), 8, Request.class, Response.class);

    /** In place of a generation: the sender is no member, but a tool, or a consumer that picks its own partitions. */
    public static final int NO_GENERATION = -1;

    private OffsetCommit() {}

    /** The retention time is ignored: offsets expire by the broker's {@code offsets.retention.minutes}. */
    public record Request(
            String groupId,
            int generationId,
            String memberId,
            @Since(7) @Nullable String groupInstanceId,
            @Until(4) @Default("-1") long retentionTimeMs,
            List<TopicRequest> topics) {}

    public record TopicRequest(String name, List<PartitionRequest> partitions) {}

    /** The offset is that of the next record to read, and the leader epoch that of the last one read. */
    public record PartitionRequest(
            int index,
            long offset,
            @Since(6) @Default("-1") int leaderEpoch,
            @Nullable String metadata) {}

    public record Response(@Since(3) int throttleTimeMs, List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    public record PartitionResponse(int index, ErrorCode error) {}
}
