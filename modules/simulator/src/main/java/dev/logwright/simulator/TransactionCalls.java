package dev.logwright.simulator;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.world.Caller;
import dev.logwright.simulator.world.Content;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AddOffsetsToTxn;
import dev.logwright.wire.message.AddPartitionsToTxn;
import dev.logwright.wire.message.EndTxn;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.InitProducerId;
import dev.logwright.wire.message.TxnOffsetCommit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * The requests of one transactional producer. Each is sent once, to the broker that ZooKeeper names, and gives {@code
 * REQUEST_TIMED_OUT} if no answer came.
 */
public final class TransactionCalls {
    private static final String TOPIC = "__transaction_state";
    private static final byte TRANSACTION_KEY = 1;

    private final SimulatedCluster cluster;
    private final Caller caller;
    private final String id;
    private final int timeoutMillis;
    private final Map<TopicPartition, Integer> sequences = new TreeMap<>();
    private long producerId = -1;
    private short epoch = -1;

    /** @param timeoutMillis how long a transaction may stay open */
    public TransactionCalls(SimulatedCluster cluster, String host, String transactionalId, int timeoutMillis) {
        this.cluster = cluster;
        this.caller = new Caller(cluster.world(), host);
        this.id = transactionalId;
        this.timeoutMillis = timeoutMillis;
    }

    /** Lets time pass until the coordinators' topic is there, and returns its one partition. */
    public static TopicPartition home(SimulatedCluster cluster) {
        var request = new FindCoordinator.Request("any", TRANSACTION_KEY);
        cluster.await(cluster.caller().call(cluster.controller(), FindCoordinator.API, request));
        cluster.leader(new TopicPartition(TOPIC, 0));
        return new TopicPartition(TOPIC, 0);
    }

    /** Whether the error promises that the request did nothing, and that it is worth sending again. */
    public static boolean meansNotYet(ErrorCode error) {
        return error == ErrorCode.CONCURRENT_TRANSACTIONS
                || error == ErrorCode.COORDINATOR_LOAD_IN_PROGRESS
                || error == ErrorCode.NOT_ENOUGH_REPLICAS;
    }

    /** Takes the transactional id from whoever has it. From the second time on, asks for a new epoch instead. */
    public CompletableFuture<ErrorCode> init() {
        var request = new InitProducerId.Request(id, timeoutMillis, producerId, epoch);
        return askCoordinator(InitProducerId.API, request, response -> {
            if (response.error() == ErrorCode.NONE) {
                producerId = response.producerId();
                epoch = response.producerEpoch();
                sequences.clear();
            }
            return response.error();
        });
    }

    public CompletableFuture<ErrorCode> add(TopicPartition partition) {
        var topics = List.of(new AddPartitionsToTxn.TopicRequest(partition.topic(), List.of(partition.partition())));
        return askCoordinator(
                AddPartitionsToTxn.API,
                new AddPartitionsToTxn.Request(id, producerId, epoch, topics),
                response -> response.topics().get(0).partitions().get(0).error());
    }

    public CompletableFuture<ErrorCode> produce(TopicPartition partition, List<Content> records) {
        var batch = new BatchBuilder(Compression.NONE)
                .producer(producerId, epoch, sequences.getOrDefault(partition, 0))
                .transactional();
        return ask(partition, leader -> caller.produce(leader, partition, records, id, batch), response -> {
            if (response.error() == ErrorCode.NONE) {
                sequences.merge(partition, records.size(), Integer::sum);
            }
            return response.error();
        });
    }

    public CompletableFuture<ErrorCode> addOffsets(String groupId) {
        var request = new AddOffsetsToTxn.Request(id, producerId, epoch, groupId);
        return askCoordinator(AddOffsetsToTxn.API, request, AddOffsetsToTxn.Response::error);
    }

    /** With generation -1 and an empty member id, it speaks for no member. */
    public CompletableFuture<ErrorCode> commitOffset(
            String groupId, int generation, String memberId, TopicPartition partition, long offset) {
        var part = new TxnOffsetCommit.PartitionRequest(partition.partition(), offset, -1, "");
        var topics = List.of(new TxnOffsetCommit.TopicRequest(partition.topic(), List.of(part)));
        var request = new TxnOffsetCommit.Request(id, groupId, producerId, epoch, generation, memberId, null, topics);
        return ask(
                cluster.world().decisions().homeOf(groupId).orElseThrow().partition(),
                coordinator -> caller.call(coordinator, TxnOffsetCommit.API, request),
                response -> response.topics().get(0).partitions().get(0).error());
    }

    public CompletableFuture<ErrorCode> end(boolean commit) {
        return askCoordinator(EndTxn.API, new EndTxn.Request(id, producerId, epoch, commit), EndTxn.Response::error);
    }

    private <Q extends Record, R extends Record> CompletableFuture<ErrorCode> askCoordinator(
            Api<Q, R> api, Q request, Function<R, ErrorCode> outcome) {
        return ask(new TopicPartition(TOPIC, 0), coordinator -> caller.call(coordinator, api, request), outcome);
    }

    private <R> CompletableFuture<ErrorCode> ask(
            TopicPartition partition,
            Function<SimulatedBroker, CompletableFuture<Optional<R>>> call,
            Function<R, ErrorCode> outcome) {
        return cluster.world()
                .decisions()
                .leaderOf(partition)
                .map(leader -> call.apply(cluster.broker(leader)))
                .orElseGet(() -> CompletableFuture.completedFuture(Optional.empty()))
                .thenApply(answer -> answer.map(outcome).orElse(ErrorCode.REQUEST_TIMED_OUT));
    }
}
