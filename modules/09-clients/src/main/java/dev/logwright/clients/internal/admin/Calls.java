package dev.logwright.clients.internal.admin;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.clients.internal.Bootstrap;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.ClientSettings;
import dev.logwright.clients.internal.Connections;
import dev.logwright.clients.internal.Hopeless;
import dev.logwright.clients.internal.Retries;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.Metadata;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What every admin call is made of: finding the right broker, asking it, and trying again. */
final class Calls {
    private final Connections connections;
    private final Bootstrap bootstrap;
    private final Retries retries;
    private final int requestTimeoutMillis;

    Calls(Environment environment, AdminSettings settings) {
        ClientSettings client = settings.client();
        connections = new Connections(environment, client);
        bootstrap = new Bootstrap(connections, client.bootstrapServers());
        retries = new Retries(environment.loop(), client, settings.apiTimeoutMillis());
        requestTimeoutMillis = client.requestTimeoutMillis();
    }

    /** Repeats the attempt for as long as its failures may pass, unless one is {@link Hopeless}. */
    <T> CompletableFuture<T> run(String action, Supplier<CompletableFuture<T>> attempt) {
        return retries.run(action, () -> attempt.get().exceptionallyCompose(this::askElsewhereNext));
    }

    CompletableFuture<Directory> brokers() {
        return lookUp(List.of());
    }

    /** Null stands for all topics. */
    CompletableFuture<Directory> lookUp(@Nullable List<String> topics) {
        return bootstrap.ask(topics, false).thenApply(Directory::new);
    }

    /** Fails for good unless the topic exists. */
    CompletableFuture<Directory> lookUpTopic(String name) {
        return lookUp(List.of(name)).thenApply(directory -> {
            directory.topic(name);
            return directory;
        });
    }

    /** Fails for good unless all the partitions exist. */
    CompletableFuture<Directory> lookUpPartitions(Collection<TopicPartition> partitions) {
        return lookUp(partitions.stream().map(TopicPartition::topic).distinct().toList())
                .thenApply(directory -> {
                    partitions.forEach(directory::partition);
                    return directory;
                });
    }

    CompletableFuture<Metadata.Broker> coordinator(String group) {
        return toAnyBroker(FindCoordinator.API, new FindCoordinator.Request(group, FindCoordinator.GROUP))
                .thenApply(found -> {
                    check(found.error());
                    return new Metadata.Broker(found.nodeId(), found.host(), found.port(), null);
                });
    }

    <Q extends Record, R extends Record> CompletableFuture<R> send(Address broker, Api<Q, R> api, Q request) {
        return connections.send(broker, api, request);
    }

    <Q extends Record, R extends Record> CompletableFuture<R> toAnyBroker(Api<Q, R> api, Q request) {
        return bootstrap.askAny(api, request);
    }

    <Q extends Record, R extends Record> CompletableFuture<R> toCoordinator(String group, Api<Q, R> api, Q request) {
        return coordinator(group).thenCompose(broker -> send(new Address(broker.host(), broker.port()), api, request));
    }

    /** The controller may take {@link #controllerMillis} before it answers. */
    <Q extends Record, R extends Record> CompletableFuture<R> toController(
            Directory directory, Api<Q, R> api, Q request) {
        return connections.send(directory.controller(), api, request, controllerMillis());
    }

    int controllerMillis() {
        return requestTimeoutMillis;
    }

    /** Gathers the answers of several brokers, in order. */
    static <T> CompletableFuture<List<T>> all(List<CompletableFuture<List<T>>> answers) {
        return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                .thenApply(done ->
                        answers.stream().flatMap(each -> each.join().stream()).toList());
    }

    static void check(ErrorCode error) {
        check(error, null);
    }

    /** Throws an error in the broker's own words, if it gave any. */
    static void check(ErrorCode error, @Nullable String words) {
        if (error != ErrorCode.NONE) {
            throw failure(error, words);
        }
    }

    static void check(TopicPartition partition, ErrorCode error, @Nullable String words) {
        if (error != ErrorCode.NONE) {
            throw failure(partition, error, words);
        }
    }

    static ClientFailure failure(TopicPartition partition, ErrorCode error, @Nullable String words) {
        return new ClientFailure(error, failure(error, words).getMessage() + " (" + partition + ")");
    }

    /** The broker that showed us the way may be cut off from the others, and out of date. */
    private <T> CompletableFuture<T> askElsewhereNext(Throwable failure) {
        if (!(Failures.cause(failure) instanceof Hopeless)) {
            bootstrap.rotate();
        }
        return failedFuture(failure);
    }

    private static ClientFailure failure(ErrorCode error, @Nullable String words) {
        return words == null || words.isBlank() ? ClientFailure.of(error) : ClientFailure.explained(error, words);
    }
}
