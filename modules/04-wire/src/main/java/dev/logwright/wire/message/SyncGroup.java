package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The second half of a rebalance: the leader hands in everyone's assignment, and each member collects its own. */
public final class SyncGroup {
    public static final Api<Request, Response> API =
            Api.of(14, "SyncGroup", new VersionRange(1, 3), 4, Request.class, Response.class);

    private SyncGroup() {}

    /** Only the leader sends assignments. */
    public record Request(
            String groupId,
            int generationId,
            String memberId,
            @Since(3) @Nullable String groupInstanceId,
            List<Assignment> assignments) {}

    public record Assignment(String memberId, ByteBuffer assignment) {}

    /** The assignment has no bytes at all after an error, or if the leader left the member out. */
    public record Response(int throttleTimeMs, ErrorCode error, ByteBuffer assignment) {}
}
