package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;

/** Commits or aborts a transaction. The answer means that the decision is safe, and not that readers can see it yet. */
public final class EndTxn {
    public static final Api<Request, Response> API =
            Api.of(26, "EndTxn", new VersionRange(1, 1), 3, Request.class, Response.class);

    private EndTxn() {}

    public record Request(String transactionalId, long producerId, short producerEpoch, boolean committed) {}

    public record Response(int throttleTimeMs, ErrorCode error) {}
}
