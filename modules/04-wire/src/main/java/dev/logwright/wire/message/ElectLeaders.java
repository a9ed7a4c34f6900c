package dev.logwright.wire.message;

import dev.logwright.wire.Abridged;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the controller to choose partitions' leaders again. */
public final class ElectLeaders {
    public static final Api<Request, Response> API =
            Api.of(43, "ElectLeaders", new VersionRange(1, 1), 2, Request.class, Response.class);

    /** The election that gives a partition back to its first replica, if that is in sync. */
    public static final byte PREFERRED = 0;

    /** The election that gives a leaderless partition to any live replica, though records may be lost. */
    public static final byte UNCLEAN = 1;

    private ElectLeaders() {}

    /** Null topics means every partition, and then the response leaves out those that needed no election. */
    public record Request(byte electionType, @Nullable List<TopicRequest> topics, int timeoutMs) {}

    public record TopicRequest(String name, List<Integer> partitions) {}

    public record Response(int throttleTimeMs, ErrorCode error, List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    public record PartitionResponse(
            int index, ErrorCode error, @Abridged @Nullable String errorMessage) {}
}
