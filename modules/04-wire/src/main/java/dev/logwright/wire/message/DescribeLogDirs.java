package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks one broker where it keeps its replicas, and how large they are. */
public final class DescribeLogDirs {
    public static final Api<Request, Response> API =
            Api.of(35, "DescribeLogDirs", new VersionRange(0, 1), 2, Request.class, Response.class);

    private DescribeLogDirs() {}

    /** Null topics means every replica on the broker. */
    public record Request(@Nullable List<TopicRequest> topics) {}

    public record TopicRequest(String name, List<Integer> partitions) {}

    public record Response(int throttleTimeMs, List<DirectoryResponse> directories) {}

    /** One directory, named by its absolute path. */
    public record DirectoryResponse(ErrorCode error, String logDir, List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    /**
     * One replica.
     *
     * @param size the bytes in its segments
     * @param offsetLag how far the end of its log is behind the partition's high watermark
     * @param isFuture whether it is a copy being made in another directory of the same broker
     */
    public record PartitionResponse(int index, long size, long offsetLag, boolean isFuture) {}
}
