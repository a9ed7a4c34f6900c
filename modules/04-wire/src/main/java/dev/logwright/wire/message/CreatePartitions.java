package dev.logwright.wire.message;

import dev.logwright.wire.Abridged;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds partitions to topics. No API takes them away. */
public final class CreatePartitions {
    public static final Api<Request, Response> API =
            Api.of(37, "CreatePartitions", new VersionRange(0, 0), 2, Request.class, Response.class);

    private CreatePartitions() {}

    public record Request(List<TopicRequest> topics, int timeoutMs, boolean validateOnly) {}

    /**
     * One topic to grow.
     *
     * @param count how many partitions it shall have in all
     * @param assignments one for each new partition, or null to let the cluster place them
     */
    public record TopicRequest(
            String name, int count, @Nullable List<Assignment> assignments) {}

    public record Assignment(List<Integer> brokerIds) {}

    public record Response(int throttleTimeMs, List<TopicResponse> topics) {}

    public record TopicResponse(
            String name,
            ErrorCode error,
            @Abridged @Nullable String errorMessage) {}
}
