package dev.logwright.simulator.world;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Environment;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.connection.ClientConnection;
import dev.logwright.wire.message.AlterPartitionReassignments;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.ElectLeaders;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.ListOffsets;
import dev.logwright.wire.message.Produce;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The thinnest of clients. It asks the broker that it is told to, once, and so can ask what a real client would not. A
 * call gives nothing if no answer came.
 */
public final class Caller {
    private static final int BROKER_WAIT_MILLIS = 3_000;
    private static final int TIMEOUT_MILLIS = BROKER_WAIT_MILLIS + 1_000;
    private static final int FETCH_BYTES = 1 << 20;
    private static final int ANY = -1;

    private final Environment environment;
    private final Map<Integer, Deque<ClientConnection>> idle = new LinkedHashMap<>();

    public Caller(World world, String host) {
        this.environment = world.environmentOf(world.newProcess(host));
    }

    /** Calls that overlap get a connection each, so that one that waits holds up no other. */
    public <Q extends Record, R extends Record> CompletableFuture<Optional<R>> call(
            SimulatedBroker broker, Api<Q, R> api, Q request) {
        return connect(broker)
                .thenCompose(connection -> connection.send(api, request).thenApply(response -> {
                    idleTo(broker).push(connection);
                    return Optional.of(response);
                }))
                .exceptionally(noAnswer -> Optional.empty());
    }

    /** Sends one batch at {@code acks=all}. */
    public CompletableFuture<Optional<Produce.PartitionResponse>> produce(
            SimulatedBroker broker, TopicPartition partition, List<Content> records) {
        return produce(broker, partition, records, (short) -1);
    }

    /** As the other {@code produce}, where {@code acks} is 1, or -1 for all. */
    public CompletableFuture<Optional<Produce.PartitionResponse>> produce(
            SimulatedBroker broker, TopicPartition partition, List<Content> records, short acks) {
        return produce(broker, partition, records, acks, null, new BatchBuilder(Compression.NONE));
    }

    /** As the first {@code produce}, for an idempotent producer in its first epoch. */
    public CompletableFuture<Optional<Produce.PartitionResponse>> produce(
            SimulatedBroker broker, TopicPartition partition, List<Content> records, long producerId, int sequence) {
        var batch = new BatchBuilder(Compression.NONE).producer(producerId, (short) 0, sequence);
        return produce(broker, partition, records, (short) -1, null, batch);
    }

    /** As the first {@code produce}, in a transaction. The batch is empty so far, and names its producer. */
    public CompletableFuture<Optional<Produce.PartitionResponse>> produce(
            SimulatedBroker broker,
            TopicPartition partition,
            List<Content> records,
            String transactionalId,
            BatchBuilder batch) {
        return produce(broker, partition, records, (short) -1, transactionalId, batch);
    }

    private CompletableFuture<Optional<Produce.PartitionResponse>> produce(
            SimulatedBroker broker,
            TopicPartition partition,
            List<Content> records,
            short acks,
            @Nullable String transactionalId,
            BatchBuilder batch) {
        long now = environment.clock().wallMillis();
        records.forEach(record -> batch.append(now, record.keyBytes(), record.valueBytes()));
        var part = new Produce.PartitionRequest(
                partition.partition(), Chunk.of(batch.build().buffer()));
        var topic = new Produce.TopicRequest(partition.topic(), List.of(part));
        return call(broker, Produce.API, new Produce.Request(transactionalId, acks, BROKER_WAIT_MILLIS, List.of(topic)))
                .thenApply(answer -> answer.map(
                        response -> response.topics().get(0).partitions().get(0)));
    }

    public CompletableFuture<Optional<Fetch.PartitionResponse>> fetch(
            SimulatedBroker broker, TopicPartition partition, long offset) {
        return fetch(broker, partition, offset, false);
    }

    public CompletableFuture<Optional<Fetch.PartitionResponse>> fetch(
            SimulatedBroker broker, TopicPartition partition, long offset, boolean committedOnly) {
        byte isolation = (byte) (committedOnly ? 1 : 0);
        var part = new Fetch.PartitionRequest(partition.partition(), ANY, offset, ANY, FETCH_BYTES);
        var topics = List.of(new Fetch.TopicRequest(partition.topic(), List.of(part)));
        return call(broker, Fetch.API, new Fetch.Request(ANY, 0, 0, FETCH_BYTES, isolation, 0, ANY, topics, List.of()))
                .thenApply(answer -> answer.map(
                        response -> response.topics().get(0).partitions().get(0)));
    }

    /** Finds the offset of a time, {@link ListOffsets#EARLIEST} or {@link ListOffsets#LATEST}. */
    public CompletableFuture<Optional<ListOffsets.PartitionResponse>> findOffset(
            SimulatedBroker broker, TopicPartition partition, long timestamp) {
        var part = new ListOffsets.PartitionRequest(partition.partition(), ANY, timestamp);
        var topics = List.of(new ListOffsets.TopicRequest(partition.topic(), List.of(part)));
        return call(broker, ListOffsets.API, new ListOffsets.Request(ANY, (byte) 0, topics))
                .thenApply(answer -> answer.map(
                        response -> response.topics().get(0).partitions().get(0)));
    }

    public CompletableFuture<Optional<ErrorCode>> createTopic(SimulatedBroker broker, CreateTopics.TopicRequest topic) {
        return call(broker, CreateTopics.API, new CreateTopics.Request(List.of(topic), BROKER_WAIT_MILLIS, false))
                .thenApply(answer ->
                        answer.map(response -> response.topics().get(0).error()));
    }

    /** Starts a move, or with no replicas calls one off. */
    public CompletableFuture<Optional<ErrorCode>> reassign(
            SimulatedBroker broker, TopicPartition partition, @Nullable List<Integer> replicas) {
        var move = new AlterPartitionReassignments.PartitionRequest(partition.partition(), replicas);
        var topics = List.of(new AlterPartitionReassignments.TopicRequest(partition.topic(), List.of(move)));
        return call(
                        broker,
                        AlterPartitionReassignments.API,
                        new AlterPartitionReassignments.Request(BROKER_WAIT_MILLIS, topics))
                .thenApply(answer -> answer.map(response -> response.error() != ErrorCode.NONE
                        ? response.error()
                        : response.topics().get(0).partitions().get(0).error()));
    }

    public CompletableFuture<Optional<ErrorCode>> electPreferredLeaders(SimulatedBroker broker) {
        return call(
                        broker,
                        ElectLeaders.API,
                        new ElectLeaders.Request(ElectLeaders.PREFERRED, null, BROKER_WAIT_MILLIS))
                .thenApply(answer -> answer.map(ElectLeaders.Response::error));
    }

    private CompletableFuture<ClientConnection> connect(SimulatedBroker broker) {
        Deque<ClientConnection> connections = idleTo(broker);
        connections.removeIf(connection -> !connection.isOpen());
        if (!connections.isEmpty()) {
            return CompletableFuture.completedFuture(connections.pop());
        }
        return ClientConnection.open(
                environment.loop(), environment.network(), broker.address(), "simulator", TIMEOUT_MILLIS);
    }

    private Deque<ClientConnection> idleTo(SimulatedBroker broker) {
        return idle.computeIfAbsent(broker.id(), id -> new ArrayDeque<>());
    }
}
