package dev.logwright.clients.internal.group;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.clients.internal.Bootstrap;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.ClientSettings;
import dev.logwright.clients.internal.Connections;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.OffsetFetch;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The way to whichever broker looks after the group. It has a connection of its own, since a join may take minutes. */
final class Coordinator {
    private final EventLoop loop;
    private final GroupSettings group;
    private final Bootstrap bootstrap;
    private final Connections connections;

    /** A cooperative member starts on new partitions while it joins again, and must not wait behind its own join. */
    private final Connections offsetFetches;

    private @Nullable Address address;

    Coordinator(Environment environment, ClientSettings client, GroupSettings group, Bootstrap bootstrap) {
        this.loop = environment.loop();
        this.group = group;
        this.bootstrap = bootstrap;
        this.connections = new Connections(environment, client);
        this.offsetFetches = new Connections(environment, client);
    }

    /**
     * Makes one attempt, and finds the coordinator first if need be. It fails if the response's error is retriable.
     *
     * @param waitMillis how long the coordinator may rightly take
     */
    <Q extends Record, R extends Record> CompletableFuture<R> send(
            Api<Q, R> api, Q request, long waitMillis, Function<R, ErrorCode> errorIn) {
        return (address == null ? find() : completedFuture(address)).thenCompose(broker -> {
            address = broker;
            Connections line = api.equals(OffsetFetch.API) ? offsetFetches : connections;
            CompletableFuture<R> answer = line.send(broker, api, request, waitMillis);
            watch(broker, answer);
            return answer.thenApply(response -> unlessRetriable(errorIn.apply(response), response))
                    .exceptionallyCompose(failure -> {
                        forget(broker);
                        return failedFuture(failure);
                    });
        });
    }

    /** Abandons the requests that are in flight, so that the next need not wait behind them. */
    void hangUp() {
        if (address != null) {
            connections.hangUp(address);
        }
    }

    private CompletableFuture<Address> find() {
        return bootstrap.findCoordinator(new FindCoordinator.Request(group.id(), FindCoordinator.GROUP));
    }

    /**
     * A paused coordinator looks just like one that is waiting for other members, and the session may run out at its
     * successor long before the request does. So while an answer is late, ask now and then whether the group has moved.
     */
    private void watch(Address broker, CompletableFuture<?> answer) {
        Timer timer = loop.schedule(
                group.heartbeatMillis(),
                () -> loop.when(find().exceptionally(failure -> broker), named -> {
                    if (answer.isDone()) {
                        return;
                    }
                    if (named.equals(broker)) {
                        watch(broker, answer);
                    } else {
                        address = named;
                        connections.hangUp(broker);
                        offsetFetches.hangUp(broker);
                    }
                }));
        var unused = answer.whenComplete((response, failure) -> timer.cancel());
    }

    private void forget(Address broker) {
        if (broker.equals(address)) {
            address = null;
        }
    }

    private static <R> R unlessRetriable(ErrorCode error, R response) {
        if (error.isRetriable()) {
            throw ClientFailure.of(error);
        }
        return response;
    }
}
