package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import org.jspecify.annotations.Nullable;

/** Gives a producer the id with which it marks its batches, so that a broker can recognize one that is sent twice. */
public final class InitProducerId {
    public static final Api<Request, Response> API =
            Api.of(22, "InitProducerId", new VersionRange(0, 3), 2, Request.class, Response.class);

    private InitProducerId() {}

    /**
     * Who asks.
     *
     * @param transactionalId null for a producer that is only idempotent
     * @param producerId the id that the producer had before, or -1 if it had none; likewise the epoch
     */
    public record Request(
            @Nullable String transactionalId,
            int transactionTimeoutMs,
            @Since(3) @Default("-1") long producerId,
            @Since(3) @Default("-1") short producerEpoch) {}

    public record Response(int throttleTimeMs, ErrorCode error, long producerId, short producerEpoch) {}
}
