package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import org.jspecify.annotations.Nullable;

/** Tells the coordinator that a member is alive. The answer is how the member learns of a rebalance. */
public final class Heartbeat {
    public static final Api<Request, Response> API =
            Api.of(12, "Heartbeat", new VersionRange(1, 3), 4, Request.class, Response.class);

    private Heartbeat() {}

    public record Request(
            String groupId,
            int generationId,
            String memberId,
            @Since(3) @Nullable String groupInstanceId) {}

    public record Response(int throttleTimeMs, ErrorCode error) {}
}
