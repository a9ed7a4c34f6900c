package dev.logwright.clients.internal.producer;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.clients.internal.Connections;
import dev.logwright.runtime.Clock;
import dev.logwright.runtime.Environment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A producer that never waits: it accepts a record if there is room, and tells its fate through a future. */
public final class ProducerCore {
    private final Environment environment;
    private final ProducerSettings settings;
    private final Cluster cluster;
    private final Sender sender;
    private final Map<String, Router> routers = new LinkedHashMap<>();
    private long memoryUsed;

    public ProducerCore(Environment environment, ProducerSettings settings) {
        this.environment = environment;
        this.settings = settings;
        var connections = new Connections(environment, settings.client());
        cluster = new Cluster(environment, settings.client(), connections, /* createMissing= */ true);
        sender = new Sender(environment, settings, connections, cluster);
    }

    /** The future completes within {@code delivery.timeout.ms}, and the record's memory is free by then. */
    public CompletableFuture<Receipt> send(OutgoingRecord record) {
        Optional<ClientFailure> refusal = settings.refusal(record);
        if (refusal.isPresent()) {
            return failedFuture(refusal.get());
        }
        long memory = record.memory();
        if (memoryUsed + memory > settings.bufferMemory()) {
            return failedFuture(settings.bufferFull().prevented(record.action()));
        }
        memoryUsed += memory;
        Clock clock = environment.clock();
        var pending = new PendingRecord(record, clock.wallMillis(), clock.monotonicMillis(), new CompletableFuture<>());
        routers.computeIfAbsent(record.topic(), topic -> new Router(topic, environment, settings, cluster, sender))
                .route(pending);
        return pending.result().whenComplete((receipt, failure) -> memoryUsed -= memory);
    }

    /** Sends what is lingering. The future completes when every record accepted so far has succeeded or failed. */
    public CompletableFuture<Void> flush() {
        var parts = new ArrayList<CompletableFuture<Void>>();
        parts.add(sender.flush());
        for (Router router : routers.values()) {
            if (!router.routed().isDone()) {
                parts.add(router.routed().thenCompose(routed -> sender.flush()));
            }
        }
        return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new));
    }
}
