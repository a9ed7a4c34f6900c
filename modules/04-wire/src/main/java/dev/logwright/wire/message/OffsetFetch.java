package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.NullableSince;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks a group's coordinator for the offsets that the group has committed. */
public final class OffsetFetch {
    public static final Api<Request, Response> API =
            Api.of(9, "OffsetFetch", new VersionRange(1, 7), 6, Request.class, Response.class);

    /** In place of an offset: the group has committed none, which is no error. */
    public static final long NO_OFFSET = -1;

    private OffsetFetch() {}

    /**
     * The partitions to look up.
     *
     * @param topics null means every partition for which the group has an offset
     * @param requireStable whether to refuse an offset that an open transaction may yet change
     */
    public record Request(
            String groupId,
            @NullableSince(2) @Nullable List<TopicRequest> topics,
            @Since(7) boolean requireStable) {}

    public record TopicRequest(String name, List<Integer> partitions) {}

    /** Version 1 has no error for the whole group, and repeats it in every partition. */
    public record Response(
            @Since(3) int throttleTimeMs,
            List<TopicResponse> topics,
            @Since(2) ErrorCode error) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    public record PartitionResponse(
            int index,
            long offset,
            @Since(5) @Default("-1") int leaderEpoch,
            @Nullable String metadata,
            ErrorCode error) {}
}
