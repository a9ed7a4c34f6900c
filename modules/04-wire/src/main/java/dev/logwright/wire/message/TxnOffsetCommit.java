package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a group's coordinator offsets that count only if a transaction commits. */
public final class TxnOffsetCommit {
    public static final Api<Request, Response> API =
            Api.of(28, "TxnOffsetCommit", new VersionRange(1, 3), 3, Request.class, Response.class);

    private TxnOffsetCommit() {}

    /** Before version 3 the sender cannot say which member it is, so one that the group has dropped goes unnoticed. */
    public record Request(
            String transactionalId,
            String groupId,
            long producerId,
            short producerEpoch,
            @Since(3) @Default("-1") int generationId,
            @Since(3) String memberId,
            @Since(3) @Nullable String groupInstanceId,
            List<TopicRequest> topics) {}

    public record TopicRequest(String name, List<PartitionRequest> partitions) {}

    public record PartitionRequest(
            int index,
            long offset,
            @Since(2) @Default("-1") int leaderEpoch,
            @Nullable String metadata) {}

    public record Response(int throttleTimeMs, List<OffsetCommit.TopicResponse> topics) {}
}
