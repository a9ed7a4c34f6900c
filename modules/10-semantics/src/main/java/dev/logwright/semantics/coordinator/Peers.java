package dev.logwright.semantics.coordinator;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.network.Route;
import dev.logwright.coordination.Credentials;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.connection.ClientConnection;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries the two requests about transactions to whichever broker they are for. One for this broker takes no network. */
final class Peers {
    /** A partition takes no other write while it waits to have a transaction verified, so that wait is short. */
    private static final int VERIFY_TIMEOUT_MILLIS = 2_000;

    /** Each kind of request has a connection of its own, or a question would queue behind markers that await replicas. */
    private record Line(Node to, int apiKey) {}

    private final Environment environment;
    private final int self;
    private final Supplier<Credentials> credentials;
    private final Supplier<Cluster> cluster;
    private final PeerRequests local;
    private final Map<Line, CompletableFuture<ClientConnection>> lines = new LinkedHashMap<>();

    Peers(
            Environment environment,
            int self,
            Supplier<Credentials> credentials,
            Supplier<Cluster> cluster,
            PeerRequests local) {
        this.environment = environment;
        this.self = self;
        this.credentials = credentials;
        this.cluster = cluster;
        this.local = local;
    }

    Cluster cluster() {
        return cluster.get();
    }

    List<Handler<?, ?>> handlers() {
        return List.of(
                fromBrokers(WriteMarkers.API, WriteMarkers.Request::sender, local::writeMarkers),
                fromBrokers(VerifyTransaction.API, VerifyTransaction.Request::sender, local::verify));
    }

    /** Gives the partitions whose markers are now committed. */
    CompletableFuture<List<TopicPartition>> writeMarkers(
            Node leader, WriteMarkers.Marker marker, List<WriteMarkers.Target> targets) {
        var request = new WriteMarkers.Request(credentials.get(), marker, targets);
        var none = new WriteMarkers.Response(List.of());
        return (leader.id() == self
                        ? local.writeMarkers(request)
                        : call(leader, WriteMarkers.API, request, 2 * PeerRequests.MARKER_TIMEOUT_MILLIS, none))
                .thenApply(WriteMarkers.Response::written);
    }

    CompletableFuture<VerifyTransaction.Response> verify(
            Node coordinator, String id, Identity producer, TopicPartition partition) {
        var request = new VerifyTransaction.Request(credentials.get(), id, producer, partition);
        var silence = new VerifyTransaction.Response(ErrorCode.COORDINATOR_NOT_AVAILABLE, -1);
        return coordinator.id() == self
                ? local.verify(request)
                : call(coordinator, VerifyTransaction.API, request, VERIFY_TIMEOUT_MILLIS, silence);
    }

    /** Closes the connections to all but these brokers. */
    void keepOnly(List<Node> brokers) {
        new LinkedHashMap<>(lines).forEach((line, connection) -> {
            if (!brokers.contains(line.to())) {
                lines.remove(line);
                environment.loop().when(connection, ClientConnection::close, neverOpened -> {});
            }
        });
    }

    private <Q extends Record, R extends Record> CompletableFuture<R> call(
            Node to, Api<Q, R> api, Q request, int timeoutMillis, R ifUnanswered) {
        return lines.compute(
                        new Line(to, api.key()),
                        (line, last) -> isUsable(last)
                                ? last
                                : ClientConnection.open(
                                        environment.loop(),
                                        environment.network(),
                                        to.address(),
                                        "broker-" + self,
                                        timeoutMillis))
                .thenCompose(connection -> connection.send(api, request))
                .exceptionally(failure -> {
                    if (Failures.cause(failure) instanceof IOException) {
                        return ifUnanswered;
                    }
                    throw new CompletionException(Failures.cause(failure));
                });
    }

    private static boolean isUsable(@Nullable CompletableFuture<ClientConnection> line) {
        return line != null
                && !line.isCompletedExceptionally()
                && (!line.isDone() || line.getNow(null).isOpen());
    }

    /** Hangs up on anyone who is not a broker of this cluster. */
    private <Q extends Record, R extends Record> Handler<Q, R> fromBrokers(
            Api<Q, R> api, Function<Q, Credentials> sender, Function<Q, CompletableFuture<R>> method) {
        return new Route<>(
                api,
                /* mayOverlap= */ true,
                (request, exchange) -> {
                    if (sender.apply(request).hasSameSecretAs(credentials.get())) {
                        return method.apply(request);
                    }
                    exchange.hangUp(api + " is for the brokers of this cluster alone");
                    return new CompletableFuture<>();
                });
    }
}
