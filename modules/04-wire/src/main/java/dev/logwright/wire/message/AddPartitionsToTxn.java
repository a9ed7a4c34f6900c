package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;

/** Tells a transaction's coordinator of partitions that are about to be written to. The first such call begins it. */
public final class AddPartitionsToTxn {
    public static final Api<Request, Response> API =
            Api.of(24, "AddPartitionsToTxn", new VersionRange(0, 1), 3, Request.class, Response.class);

    private AddPartitionsToTxn() {}

    public record Request(String transactionalId, long producerId, short producerEpoch, List<TopicRequest> topics) {}

    public record TopicRequest(String name, List<Integer> partitions) {}

    public record Response(int throttleTimeMs, List<TopicResponse> topics) {}

    public record TopicResponse(String name, List<PartitionResponse> partitions) {}

    public record PartitionResponse(int index, ErrorCode error) {}
}
