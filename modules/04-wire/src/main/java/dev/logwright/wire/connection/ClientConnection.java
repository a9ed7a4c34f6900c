package dev.logwright.wire.connection;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Network;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.ProtocolException;
import dev.logwright.wire.message.ApiVersions;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/**
 * A connection to one broker, on which versions have been agreed. Call it on the loop.
 *
 * <p>Requests are sent at once, without waiting for earlier responses, and their futures complete in the same order.
 * The caller decides how many may be {@link #inFlight}. A future fails in one of three ways:
 *
 * <ul>
 *   <li>{@code IOException}: the connection is over, because it broke, timed out, carried nonsense or was closed. The
 *       broker may or may not have acted on the request. Open another connection to go on.
 *   <li>{@link ProtocolException}: the broker speaks no version of this API that we do. Nothing was sent.
 *   <li>{@code IllegalArgumentException}: the request holds a value that the wire cannot carry. Nothing was sent.
 * </ul>
 */
public final class ClientConnection {
    private final Pipeline pipeline;
    private final Address address;
    private final List<ApiVersions.Offer> offers;
    private final long timeoutMillis;

    private ClientConnection(Pipeline pipeline, Address address, List<ApiVersions.Offer> offers, long timeoutMillis) {
        this.pipeline = pipeline;
        this.address = address;
        this.offers = offers;
        this.timeoutMillis = timeoutMillis;
    }

    /**
     * Connects, and asks the broker which versions it speaks. Fails with an {@code IOException} if either goes wrong.
     *
     * @param timeoutMillis how long to wait for the connection, and then for each response
     */
    public static CompletableFuture<ClientConnection> open(
            EventLoop loop, Network network, Address address, String clientId, long timeoutMillis) {
        return network.connect(address, timeoutMillis).thenCompose(connection -> {
            var pipeline = new Pipeline(loop, connection, address, clientId);
            connection.start(pipeline);
            return askVersions(pipeline, timeoutMillis)
                    .thenApply(offers -> new ClientConnection(pipeline, address, offers, timeoutMillis));
        });
    }

    /** Sends a request in the highest version that both ends speak, leaving out the fields that it lacks. */
    public <Q extends Record, R extends Record> CompletableFuture<R> send(Api<Q, R> api, Q request) {
        return send(api, request, timeoutMillis);
    }

    /** As the other {@code send}, with a timeout of its own: for a request that tells the broker to wait. */
    public <Q extends Record, R extends Record> CompletableFuture<R> send(
            Api<Q, R> api, Q request, long timeoutMillis) {
        return atAgreedVersion(api, version -> pipeline.call(api, version, request, timeoutMillis));
    }

    /**
     * Sends a request that the broker will not answer: a Produce with {@code acks=0}. The future completes when the
     * operating system has the bytes, which says nothing about the broker.
     */
    public <Q extends Record> CompletableFuture<Void> sendWithoutReply(Api<Q, ?> api, Q request) {
        return atAgreedVersion(api, version -> pipeline.tell(api, version, request, timeoutMillis));
    }

    /** The version in which requests of this API are sent, if the two ends have one in common. */
    public OptionalInt version(Api<?, ?> api) {
        return Negotiation.choose(api, offers);
    }

    /** How many requests are waiting for their responses. */
    public int inFlight() {
        return pipeline.inFlight();
    }

    public boolean isOpen() {
        return pipeline.isOpen();
    }

    /** Closes the connection, and fails every request that is waiting. It may be called again. */
    public void close() {
        pipeline.end("this end closed it", null);
    }

    private static CompletableFuture<List<ApiVersions.Offer>> askVersions(Pipeline pipeline, long timeoutMillis) {
        try {
            return pipeline.call(ApiVersions.API, 0, new ApiVersions.Request(), timeoutMillis)
                    .thenCompose(answer -> answer.error() == ErrorCode.NONE
                            ? CompletableFuture.completedFuture(answer.offers())
                            : CompletableFuture.failedFuture(
                                    pipeline.end("it answered ApiVersions with " + answer.error(), null)));
        } catch (IllegalArgumentException e) {
            return CompletableFuture.failedFuture(pipeline.end("client id: " + e.getMessage(), e));
        }
    }

    private <T> CompletableFuture<T> atAgreedVersion(Api<?, ?> api, IntFunction<CompletableFuture<T>> sender) {
        OptionalInt version = version(api);
        if (version.isEmpty()) {
            return CompletableFuture.failedFuture(new ProtocolException(
                    "the broker at " + address + " does not offer " + api + " in version " + api.versions()));
        }
        try {
            return sender.apply(version.getAsInt());
        } catch (IllegalArgumentException e) {
            return CompletableFuture.failedFuture(e);
        }
    }
}
