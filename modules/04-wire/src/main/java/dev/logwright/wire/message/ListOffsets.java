package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.util.List;

/** Finds the offset at which a partition starts, ends, or reaches a given time. */
public final class ListOffsets {
    public static final Api<Request, Response> API =
            Api.of(2, "ListOffsets", new VersionRange(1, 4), 6, Request.class, Response.class);

    /** In place of a timestamp: the offset after the last record that the sender may read. */
    public static final long LATEST = -1;

    /** In place of a timestamp: the first offset that the log still has. */
    public static final long EARLIEST = -2;

    private ListOffsets() {}

    /** The replica id and the isolation level mean what they do in a {@link Fetch.Request}. */
    public record Request(int replicaId, @Since(2) byte isolationLevel, List<TopicRequest> topics) {}

    public record TopicRequest(String name, List<PartitionRequest> partitions) {}

    public record PartitionRequest(
            int index, @Since(4) @Default("-1") int currentLeaderEpoch, long timestamp) {}

    public record Response(@Since(2) int throttleTimeMs, List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    /** The first record at or after the time. If there is none, both its timestamp and its offset are -1. */
    public record PartitionResponse(
            int index,
            ErrorCode error,
            long timestamp,
            long offset,
            @Since(4) @Default("-1") int leaderEpoch) {}
}
