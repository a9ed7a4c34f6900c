package dev.logwright.clients.internal.producer;

import dev.logwright.clients.internal.Bootstrap;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.clients.internal.Connections;
import dev.logwright.clients.internal.Retries;
import dev.logwright.runtime.Clock;
import dev.logwright.runtime.Environment;
import dev.logwright.wire.message.Metadata;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A producer that never waits: it accepts a record if there is room, and tells its {@link Fate} later. */
public final class ProducerCore {
    private final Environment environment;
    private final ProducerSettings settings;
    private final @Nullable CustomPartitioner partitioner;
    private final Bootstrap bootstrap;
    private final Cluster cluster;
    private final Accumulator<PendingRecord> accumulator;
    private final Sender sender;
    private final @Nullable Transactions transactions;
    private final Map<String, Router> routers = new LinkedHashMap<>();

    public ProducerCore(Environment environment, ProducerSettings settings) {
        this(environment, settings, null);
    }

    /** The partitioner, if there is one, places every record that names no partition. */
    public ProducerCore(Environment environment, ProducerSettings settings, @Nullable CustomPartitioner partitioner) {
        this.environment = environment;
        this.settings = settings;
        this.partitioner = partitioner;
        var connections = new Connections(environment, settings.client());
        bootstrap = new Bootstrap(connections, settings.client().bootstrapServers());
        cluster = new Cluster(
                environment, bootstrap, connections, settings.metadataMaxAgeMillis(), /* createMissing= */ true);
        accumulator = new Accumulator<>(settings.bufferMemory(), settings.batchRoom(), settings.lingerMillis());
        transactions = settings.transactionalId() == null ? null : newTransactions(settings.transactionalId());
        Numbering plain = settings.idempotent() ? new Idempotence(bootstrap) : new Numbering() {};
        Numbering numbering = transactions == null ? plain : new TransactionalNumbering(transactions);
        sender = new Sender(environment, settings, connections, cluster, accumulator, numbering);
    }

    /** Throws {@code IllegalStateException} if there is no {@code transactional.id}. */
    public Transactions transactions() {
        if (transactions == null) {
            throw new IllegalStateException("this producer has no transactions: set transactional.id");
        }
        return transactions;
    }

    /** The future completes within {@code delivery.timeout.ms}, and the record's memory is free by then. */
    public CompletableFuture<Receipt> send(OutgoingRecord record) {
        var result = new CompletableFuture<Receipt>();
        send(record, new Fate() {
            @Override
            public void delivered(Receipt receipt) {
                result.complete(receipt);
            }

            @Override
            public void failed(ClientFailure failure) {
                result.completeExceptionally(failure);
            }
        });
        return result;
    }

    /** As the other {@code send}, without the cost of a future. */
    public void send(OutgoingRecord record, Fate fate) {
        if (transactions == null) {
            accept(record, fate);
            return;
        }
        OpenTransaction own = transactions.current();
        transactions
                .refusal()
                .ifPresentOrElse(
                        refusal -> fate.failed(refusal.prevented(record.action())),
                        () -> accept(record, own.watch(fate)));
    }

    /** Describes a topic, and waits for it as a record would. */
    public CompletableFuture<List<Metadata.PartitionResponse>> partitionsFor(String topic) {
        return new Retries(environment.loop(), settings.client(), settings.metadataTimeoutMillis())
                .run(
                        "describe the topic '" + topic + "'",
                        () -> bootstrap
                                .ask(List.of(topic), /* createMissing= */ true)
                                .whenComplete((response, failure) -> bootstrap.rotate())
                                .thenApply(response ->
                                        Bootstrap.topicIn(response, topic).partitions()));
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

    private void accept(OutgoingRecord record, Fate fate) {
        Optional<ClientFailure> refusal = settings.refusal(record);
        if (refusal.isPresent()) {
            fate.failed(refusal.get());
            return;
        }
        if (!accumulator.reserve(record.memory())) {
            sender.wake();
            fate.failed(settings.bufferFull().prevented(record.action()));
            return;
        }
        Clock clock = environment.clock();
        long timestamp = Objects.requireNonNullElseGet(record.timestamp(), clock::wallMillis);
        var pending = new PendingRecord(record, timestamp, clock.monotonicMillis(), accumulator, fate);
        routers.computeIfAbsent(
                        record.topic(), topic -> new Router(topic, environment, settings, cluster, sender, partitioner))
                .route(pending);
    }

    /** They have connections of their own, so as not to wait behind a batch that waits for its replicas. */
    private Transactions newTransactions(String id) {
        var connections = new Connections(environment, settings.client());
        var calls = new TransactionCalls(id, settings.transactionTimeoutMillis(), bootstrap, connections);
        int patience = settings.maxBlockMillis() == 0 ? settings.deliveryTimeoutMillis() : settings.maxBlockMillis();
        var retries = new Retries(environment.loop(), settings.client(), patience);
        return new Transactions(environment.loop(), calls, retries, this::flush);
    }
}
