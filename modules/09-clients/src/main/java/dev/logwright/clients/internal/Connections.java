package dev.logwright.clients.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Failures;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.ProtocolException;
import dev.logwright.wire.connection.ClientConnection;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** At most one connection to each broker. It is opened when first needed, and again after it has ended. */
public final class Connections {
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

    private final Environment environment;
    private final ClientSettings settings;
    private final Map<Address, ClientConnection> established = new LinkedHashMap<>();
    private final Map<Address, CompletableFuture<ClientConnection>> opening = new LinkedHashMap<>();
    private final Set<Address> unreachable = new LinkedHashSet<>();
    private Consumer<Address> onEnded = broker -> {};

    public Connections(Environment environment, ClientSettings settings) {
        this.environment = environment;
        this.settings = settings;
    }

    public <Q extends Record, R extends Record> CompletableFuture<R> send(Address broker, Api<Q, R> api, Q request) {
        return send(broker, api, request, 0);
    }

    /** Sends a request that lets the broker wait, and allows that much longer for the response. */
    public <Q extends Record, R extends Record> CompletableFuture<R> send(
            Address broker, Api<Q, R> api, Q request, long waitMillis) {
        return use(broker, connection -> connection.send(api, request, settings.requestTimeoutMillis() + waitMillis));
    }

    public <Q extends Record> CompletableFuture<Void> sendWithoutReply(Address broker, Api<Q, ?> api, Q request) {
        return use(broker, connection -> connection.sendWithoutReply(api, request));
    }

    /** Ends the connection to a broker that is no longer worth waiting for, and fails its requests. */
    public void hangUp(Address broker) {
        CompletableFuture<ClientConnection> unfinished = opening.remove(broker);
        if (unfinished != null) {
            unfinished.completeExceptionally(new IOException("the broker at " + broker + " did not answer"));
        }
        ClientConnection connection = established.get(broker);
        if (connection != null) {
            connection.close();
        }
    }

    EventLoop loop() {
        return environment.loop();
    }

    /** Names who is told when a connection is wanted again and turns out to have ended. */
    void onEnded(Consumer<Address> listener) {
        onEnded = listener;
    }

    private <T> CompletableFuture<T> use(Address broker, Function<ClientConnection, CompletableFuture<T>> call) {
        return connection(broker)
                .thenCompose(call)
                .exceptionallyCompose(failure -> failedFuture(explain(Failures.cause(failure))));
    }

    private CompletableFuture<ClientConnection> connection(Address broker) {
        ClientConnection connection = established.get(broker);
        if (connection != null && connection.isOpen()) {
            return completedFuture(connection);
        }
        if (established.remove(broker) != null) {
            onEnded.accept(broker);
        }
        return opening.computeIfAbsent(broker, this::open);
    }

    private CompletableFuture<ClientConnection> open(Address broker) {
        var result = new CompletableFuture<ClientConnection>();
        EventLoop loop = environment.loop();
        loop.when(
                ClientConnection.open(
                        loop, environment.network(), broker, settings.clientId(), settings.requestTimeoutMillis()),
                connection -> {
                    if (!opening.remove(broker, result)) {
                        connection.close();
                        return;
                    }
                    unreachable.remove(broker);
                    established.put(broker, connection);
                    result.complete(connection);
                },
                failure -> {
                    opening.remove(broker, result);
                    String reason = "no broker could be reached at " + broker + " (" + failure.getMessage() + ")";
                    if (unreachable.add(broker)) {
                        LOG.warn("{}: {}", settings.clientId(), reason);
                    }
                    result.completeExceptionally(new ClientFailure(ErrorCode.NETWORK_EXCEPTION, reason, failure));
                });
        return result;
    }

    /** Gives a code to each of the ways in which a {@link ClientConnection} fails. */
    private static Throwable explain(Throwable failure) {
        String reason = String.valueOf(failure.getMessage());
        if (failure instanceof IOException) {
            return new ClientFailure(ErrorCode.NETWORK_EXCEPTION, reason, failure);
        }
        if (failure instanceof ProtocolException) {
            return new ClientFailure(ErrorCode.UNSUPPORTED_VERSION, reason, failure);
        }
        if (failure instanceof IllegalArgumentException) {
            return new ClientFailure(ErrorCode.INVALID_REQUEST, reason, failure);
        }
        return failure;
    }
}
