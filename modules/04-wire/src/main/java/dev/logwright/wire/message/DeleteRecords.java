package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;

/** Moves the start of some partitions forward, so that the records before it can no longer be read. */
public final class DeleteRecords {
    public static final Api<Request, Response> API =
            Api.of(21, "DeleteRecords", new VersionRange(0, 0), 2, Request.class, Response.class);

    /** In place of an offset: everything that consumers can read. */
    public static final long HIGH_WATERMARK = -1;

    private DeleteRecords() {}

    public record Request(List<TopicRequest> topics, int timeoutMs) {}

    public record TopicRequest(String name, List<PartitionRequest> partitions) {}

    /** The offset is the first to keep. */
    public record PartitionRequest(int index, long offset) {}

    public record Response(int throttleTimeMs, List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    /** The low watermark is the earliest offset that any live replica still serves. */
    public record PartitionResponse(int index, long lowWatermark, ErrorCode error) {}
}
