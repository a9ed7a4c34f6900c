package dev.logwright.broker.network;

import dev.logwright.wire.Api;
import java.util.concurrent.CompletableFuture;

/** Serves one kind of request. */
public interface Handler<Q extends Record, R extends Record> {
    Api<Q, R> api();

    /** Whatever is wrong with the request belongs in the response. A future that fails stops the broker. */
    CompletableFuture<R> handle(Q request, Exchange exchange);

    /** Whether a request may start while earlier ones of its connection, which also may, are still unanswered. */
    default boolean mayOverlap() {
        return false;
    }
}
