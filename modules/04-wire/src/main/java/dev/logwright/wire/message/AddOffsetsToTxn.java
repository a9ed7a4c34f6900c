package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;

/** Adds to a transaction the partition of {@code __consumer_offsets} in which a group's offsets are kept. */
public final class AddOffsetsToTxn {
    public static final Api<Request, Response> API =
            Api.of(25, "AddOffsetsToTxn", new VersionRange(0, 1), 3, Request.class, Response.class);

    private AddOffsetsToTxn() {}

    public record Request(String transactionalId, long producerId, short producerEpoch, String groupId) {}

    public record Response(int throttleTimeMs, ErrorCode error) {}
}
