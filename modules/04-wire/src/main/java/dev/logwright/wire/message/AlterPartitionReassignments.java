package dev.logwright.wire.message;

import dev.logwright.wire.Abridged;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts or cancels moves of partitions to other brokers. The response does not wait for the records to be copied. */
public final class AlterPartitionReassignments {
    public static final Api<Request, Response> API =
            Api.of(45, "AlterPartitionReassignments", new VersionRange(0, 0), 0, Request.class, Response.class);

    private AlterPartitionReassignments() {}

    public record Request(int timeoutMs, List<TopicRequest> topics) {}

    public record TopicRequest(String name, List<PartitionRequest> partitions) {}

    /** The replicas are the brokers to hold the partition, its preferred leader first; null cancels its move. */
    public record PartitionRequest(int index, @Nullable List<Integer> replicas) {}

    public record Response(
            int throttleTimeMs,
            ErrorCode error,
            @Abridged @Nullable String errorMessage,
            List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    public record PartitionResponse(
            int index, ErrorCode error, @Abridged @Nullable String errorMessage) {}
}
