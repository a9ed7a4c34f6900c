package dev.logwright.wire.message;

import dev.logwright.wire.Abridged;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks which partitions are being moved to other brokers. */
public final class ListPartitionReassignments {
    public static final Api<Request, Response> API =
            Api.of(46, "ListPartitionReassignments", new VersionRange(0, 0), 0, Request.class, Response.class);

    private ListPartitionReassignments() {}

    /** Null topics means every partition. */
    public record Request(int timeoutMs, @Nullable List<TopicRequest> topics) {}

    public record TopicRequest(String name, List<Integer> partitions) {}

    /** Partitions that are at rest, or do not exist, are left out. */
    public record Response(
            int throttleTimeMs,
            ErrorCode error,
            @Abridged @Nullable String errorMessage,
            List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    /** While a partition moves, its replicas include both those being added and those to be removed. */
    public record PartitionResponse(
            int index, List<Integer> replicas, List<Integer> addingReplicas, List<Integer> removingReplicas) {}
}
