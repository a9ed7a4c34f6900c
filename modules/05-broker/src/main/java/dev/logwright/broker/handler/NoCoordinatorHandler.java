package dev.logwright.broker.handler;

import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.FindCoordinator.Request;
import dev.logwright.wire.message.FindCoordinator.Response;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells a client that looks for a coordinator that there is none. Leaving the API out would say the same, but
 * librdkafka would then take this for a broker too old for lz4, and send its batches uncompressed.
 */
public final class NoCoordinatorHandler implements Handler<Request, Response> {
    private static final Logger LOG = LoggerFactory.getLogger(NoCoordinatorHandler.class);
    private static final String REASON = "This broker has no consumer groups or transactions."
            + " Leave group.id and transactional.id unset, and assign partitions to the consumer";

    private boolean explained;

    @Override
    public Api<Request, Response> api() {
        return FindCoordinator.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        if (!explained) {
            explained = true;
            LOG.warn(REASON); // Java's client shows only the error code.
        }
        return CompletableFuture.completedFuture(new Response(0, ErrorCode.UNSUPPORTED_VERSION, REASON, -1, "", -1));
    }
}
