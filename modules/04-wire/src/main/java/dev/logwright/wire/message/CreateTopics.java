package dev.logwright.wire.message;

import dev.logwright.wire.Abridged;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes topics. Each succeeds or fails by itself. */
public final class CreateTopics {
    public static final Api<Request, Response> API =
            Api.of(19, "CreateTopics", new VersionRange(3, 4), 5, Request.class, Response.class);

    private CreateTopics() {}

    /** With {@code validateOnly}, the broker says what would happen and changes nothing. */
    public record Request(List<TopicRequest> topics, int timeoutMs, boolean validateOnly) {}

    /**
     * One topic to make. Both numbers are -1 if there are assignments; otherwise -1 asks for the broker's default.
     *
     * @param assignments empty to let the cluster place the replicas
     */
    public record TopicRequest(
            String name,
            int numPartitions,
            short replicationFactor,
            List<Assignment> assignments,
            List<Config> configs) {}

    /** The brokers to hold one partition, its preferred leader first. */
    public record Assignment(int index, List<Integer> brokerIds) {}

    public record Config(String name, @Nullable String value) {}

    public record Response(int throttleTimeMs, List<TopicResponse> topics) {}

    public record TopicResponse(
            String name,
            ErrorCode error,
            @Abridged @Nullable String errorMessage) {}
}
