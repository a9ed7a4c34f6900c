package dev.logwright.wire.connection;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import dev.logwright.wire.Api;
import dev.logwright.wire.FrameDecoder;
import dev.logwright.wire.ProtocolException;
import dev.logwright.wire.ResponseHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Requests going out on a connection and responses coming back, at versions that the caller chooses.
 *
 * <p>Anything that goes wrong ends the whole connection. That includes a timeout: responses come in order, so all that
 * were asked for later are stuck behind the one that is late.
 */
final class Pipeline implements Connection.Receiver {
    /** Memory is spent only on bytes that arrive, so this need only tell a broker from some other kind of server. */
    private static final int MAX_RESPONSE_BYTES = 256 * 1024 * 1024;

    private record Call<R extends Record>(Api<?, R> api, int version, CompletableFuture<R> result, Timer timer) {}

    private final EventLoop loop;
    private final Connection connection;
    private final Address address;
    private final String clientId;
    private final FrameDecoder frames = new FrameDecoder(MAX_RESPONSE_BYTES);
    private final InFlightRequests<Call<?>> inFlight = new InFlightRequests<>(0);

    /** Why the connection ended, or null while it is open. */
    private @Nullable IOException ending;

    Pipeline(EventLoop loop, Connection connection, Address address, String clientId) {
        this.loop = loop;
        this.connection = connection;
        this.address = address;
        this.clientId = clientId;
    }

    /** Sends a request. The future completes with its response. */
    <Q extends Record, R extends Record> CompletableFuture<R> call(
            Api<Q, R> api, int version, Q request, long timeoutMillis) {
        if (ending != null) {
            return CompletableFuture.failedFuture(ending);
        }
        int id = inFlight.nextCorrelationId();
        List<Chunk> frame = api.requestFrame(version, id, clientId, request);
        var result = new CompletableFuture<R>();
        inFlight.expect(id, new Call<>(api, version, result, deadline("no response to " + api, timeoutMillis)));
        // A send fails only because the connection has closed, and onClosed deals with that.
        var unused = connection.send(frame);
        return result;
    }

    /** Sends a request that gets no response. The future completes when the operating system has taken it. */
    <Q extends Record> CompletableFuture<Void> tell(Api<Q, ?> api, int version, Q request, long timeoutMillis) {
        if (ending != null) {
            return CompletableFuture.failedFuture(ending);
        }
        List<Chunk> frame = api.requestFrame(version, inFlight.nextCorrelationId(), clientId, request);
        Timer timer = deadline("could not send " + api, timeoutMillis);
        var result = new CompletableFuture<Void>();
        loop.when(
                connection.send(frame),
                sent -> {
                    timer.cancel();
                    result.complete(null);
                },
                failure -> {
                    timer.cancel();
                    result.completeExceptionally(end("it broke while " + api + " was being sent", failure));
                });
        return result;
    }

    int inFlight() {
        return inFlight.size();
    }

    boolean isOpen() {
        return ending == null;
    }

    /** Closes the connection, fails all that is waiting, and returns the first reason that was ever given. */
    IOException end(String reason, @Nullable Throwable cause) {
        if (ending != null) {
            return ending;
        }
        var failure = new IOException("the connection to " + address + " ended: " + reason, cause);
        ending = failure;
        connection.close();
        for (Call<?> call : inFlight.drain()) {
            call.timer().cancel();
            call.result().completeExceptionally(failure);
        }
        return failure;
    }

    @Override
    public void onBytes(ByteBuffer bytes) {
        try {
            frames.feed(bytes, frame -> {
                // Whoever got the last response may have closed the connection.
                if (isOpen()) {
                    complete(inFlight.match(ResponseHeader.read(frame).correlationId()), frame);
                }
            });
        } catch (ProtocolException e) {
            refuse(e);
        }
    }

    @Override
    public void onClosed() {
        end("the broker closed it", null);
    }

    private <R extends Record> void complete(Call<R> call, ByteBuffer frame) {
        call.timer().cancel();
        try {
            call.result().complete(call.api().readResponse(call.version(), frame));
        } catch (ProtocolException e) {
            call.result().completeExceptionally(refuse(e));
        }
    }

    private IOException refuse(ProtocolException e) {
        return end("what it sent is not Kafka's protocol (" + e.getMessage() + ")", e);
    }

    private Timer deadline(String problem, long timeoutMillis) {
        return loop.schedule(timeoutMillis, () -> end(problem + " within " + timeoutMillis + " ms", null));
    }
}
