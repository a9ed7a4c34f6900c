package dev.logwright.broker.network;

import dev.logwright.wire.Api;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Makes a handler of a method. */
public record Route<Q extends Record, R extends Record>(
        Api<Q, R> api, boolean mayOverlap, BiFunction<Q, Exchange, CompletableFuture<R>> method)
        implements Handler<Q, R> {
    /** For requests that take their turn on a connection, as most do. */
    public Route(Api<Q, R> api, BiFunction<Q, Exchange, CompletableFuture<R>> method) {
        this(api, false, method);
    }

    /** For a method that needs only the request's body. */
    public static <Q extends Record, R extends Record> Route<Q, R> of(
            Api<Q, R> api, Function<Q, CompletableFuture<R>> method) {
        return new Route<>(api, (request, exchange) -> method.apply(request));
    }

    @Override
    public CompletableFuture<R> handle(Q request, Exchange exchange) {
        return method.apply(request, exchange);
    }
}
