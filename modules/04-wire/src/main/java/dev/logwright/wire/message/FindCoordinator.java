package dev.logwright.wire.message;

import dev.logwright.wire.Abridged;
import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import org.jspecify.annotations.Nullable;

/** Asks any broker which one looks after a consumer group or a transactional producer. */
public final class FindCoordinator {
    public static final Api<Request, Response> API =
            Api.of(10, "FindCoordinator", new VersionRange(0, 2), 3, Request.class, Response.class);

    /** The type of a key that is a group's id. */
    public static final byte GROUP = 0;

    /** The type of a key that is a transactional id. */
    public static final byte TRANSACTION = 1;

    private FindCoordinator() {}

    public record Request(String key, @Since(1) byte keyType) {}

    public record Response(
            @Since(1) int throttleTimeMs,
            ErrorCode error,
            @Since(1) @Default("") @Abridged @Nullable String errorMessage,
            int nodeId,
            String host,
            int port) {}
}
