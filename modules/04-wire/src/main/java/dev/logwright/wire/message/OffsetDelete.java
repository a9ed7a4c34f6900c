package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;

/** Deletes a group's offsets in partitions of topics to which no member subscribes. */
public final class OffsetDelete {
    public static final Api<Request, Response> API =
            Api.of(47, "OffsetDelete", new VersionRange(0, 0), Api.NEVER_FLEXIBLE, Request.class, Response.class);

    private OffsetDelete() {}

    public record Request(String groupId, List<TopicRequest> topics) {}

    public record TopicRequest(String name, List<PartitionRequest> partitions) {}

    public record PartitionRequest(int index) {}

    public record Response(ErrorCode error, int throttleTimeMs, List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    public record PartitionResponse(int index, ErrorCode error) {}
}
