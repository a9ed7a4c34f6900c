package dev.logwright.semantics;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.InitProducerId;
import dev.logwright.wire.message.InitProducerId.Request;
import dev.logwright.wire.message.InitProducerId.Response;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/**
 * Makes up a producer id of 63 random bits, so that brokers need neither agree on ids nor store them. Even on a partition
 * with 50,000 producers, a newcomer has one chance in 10<sup>14</sup> of being taken for another.
 */
record InitProducerIdHandler(RandomGenerator random) implements Handler<Request, Response> {
    @Override
    public Api<Request, Response> api() {
        return InitProducerId.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        return completedFuture(
                request.transactionalId() == null
                        ? new Response(0, ErrorCode.NONE, random.nextLong() >>> 1, (short) 0)
                        : new Response(0, ErrorCode.UNSUPPORTED_VERSION, -1, (short) -1));
    }
}
