package dev.logwright.broker.network;

import dev.logwright.runtime.Chunk;
import dev.logwright.wire.Api;
import dev.logwright.wire.ProtocolException;
import dev.logwright.wire.RequestHeader;
import dev.logwright.wire.connection.Handshake;
import dev.logwright.wire.message.ApiVersions;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Finds a request its handler. It answers ApiVersions itself, so the broker offers exactly what it can serve. */
final class Router {
    private final Map<Integer, Handler<?, ?>> handlers = new TreeMap<>();

    Router(List<Handler<?, ?>> handlers) {
        for (Handler<?, ?> handler : handlers) {
            if (this.handlers.put(handler.api().key(), handler) != null) {
                throw new IllegalArgumentException("two handlers for " + handler.api());
            }
        }
    }

    boolean mayOverlap(RequestHeader header) {
        Handler<?, ?> handler = handlers.get(header.apiKey());
        return handler != null && handler.mayOverlap();
    }

    /**
     * Starts to serve a request, and gives the frame of its response.
     *
     * @throws ProtocolException if the request cannot be read. Without a known layout there is no way to send an error
     */
    CompletableFuture<List<Chunk>> serve(Exchange exchange, ByteBuffer body) {
        int key = exchange.header().apiKey();
        if (key == ApiVersions.API.key()) {
            var served = handlers.values().stream().map(Handler::api).toList();
            return CompletableFuture.completedFuture(Handshake.reply(exchange.header(), served));
        }
        Handler<?, ?> handler = handlers.get(key);
        if (handler == null) {
            throw new ProtocolException("this broker does not offer the API with key " + key);
        }
        return serve(handler, exchange, body);
    }

    private static <Q extends Record, R extends Record> CompletableFuture<List<Chunk>> serve(
            Handler<Q, R> handler, Exchange exchange, ByteBuffer body) {
        Api<Q, R> api = handler.api();
        Q request = api.readRequest(exchange.header(), body);
        return handler.handle(request, exchange).thenApply(response -> api.responseFrame(exchange.header(), response));
    }
}
