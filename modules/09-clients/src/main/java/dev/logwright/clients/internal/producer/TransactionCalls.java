package dev.logwright.clients.internal.producer;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.clients.internal.Bootstrap;
import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Connections;
import dev.logwright.clients.internal.group.Committed;
import dev.logwright.clients.internal.group.Member;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AddOffsetsToTxn;
import dev.logwright.wire.message.AddPartitionsToTxn;
import dev.logwright.wire.message.EndTxn;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.InitProducerId;
import dev.logwright.wire.message.OffsetCommit;
import dev.logwright.wire.message.TxnOffsetCommit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** A transactional producer's requests to coordinators. Each call makes one attempt, and fails on any error. */
final class TransactionCalls {
    private final String id;
    private final int timeoutMillis;
    private final Bootstrap bootstrap;
    private final Connections connections;
    private final FindCoordinator.Request ownCoordinator;
    private final Map<FindCoordinator.Request, Address> coordinators = new LinkedHashMap<>();

    TransactionCalls(String id, int timeoutMillis, Bootstrap bootstrap, Connections connections) {
        this.id = id;
        this.timeoutMillis = timeoutMillis;
        this.bootstrap = bootstrap;
        this.connections = connections;
        ownCoordinator = new FindCoordinator.Request(id, FindCoordinator.TRANSACTION);
    }

    /** Asks for the epoch after this one, which only a producer that has not been replaced is given. */
    CompletableFuture<Epoch> nextEpoch(Epoch epoch) {
        var request = new InitProducerId.Request(id, timeoutMillis, epoch.producerId(), epoch.number());
        return send(ownCoordinator, epoch, InitProducerId.API, request, InitProducerId.Response::error)
                .thenApply(response -> new Epoch(response.producerId(), response.producerEpoch()));
    }

    CompletableFuture<Void> addPartitions(Epoch epoch, Collection<TopicPartition> partitions) {
        var indexes = new TreeMap<TopicPartition, Integer>();
        partitions.forEach(partition -> indexes.put(partition, partition.partition()));
        var request = new AddPartitionsToTxn.Request(
                id, epoch.producerId(), epoch.number(), ByTopic.nest(indexes, AddPartitionsToTxn.TopicRequest::new));
        return tell(
                ownCoordinator,
                epoch,
                AddPartitionsToTxn.API,
                request,
                response -> firstOf(response.topics().stream()
                        .flatMap(topic -> topic.partitions().stream())
                        .map(AddPartitionsToTxn.PartitionResponse::error)));
    }

    CompletableFuture<Void> addGroup(Epoch epoch, String group) {
        var request = new AddOffsetsToTxn.Request(id, epoch.producerId(), epoch.number(), group);
        return tell(ownCoordinator, epoch, AddOffsetsToTxn.API, request, AddOffsetsToTxn.Response::error);
    }

    CompletableFuture<Void> commitOffsets(Epoch epoch, Member member, Map<TopicPartition, Committed> offsets) {
        var partitions = new LinkedHashMap<TopicPartition, TxnOffsetCommit.PartitionRequest>();
        offsets.forEach((name, at) -> partitions.put(
                name,
                new TxnOffsetCommit.PartitionRequest(name.partition(), at.offset(), at.leaderEpoch(), at.metadata())));
        var request = new TxnOffsetCommit.Request(
                id,
                member.groupId(),
                epoch.producerId(),
                epoch.number(),
                member.generation(),
                member.id(),
                member.instanceId(),
                ByTopic.nest(partitions, TxnOffsetCommit.TopicRequest::new));
        var groupCoordinator = new FindCoordinator.Request(member.groupId(), FindCoordinator.GROUP);
        return tell(
                groupCoordinator,
                epoch,
                TxnOffsetCommit.API,
                request,
                response -> firstOf(response.topics().stream()
                        .flatMap(topic -> topic.partitions().stream())
                        .map(OffsetCommit.PartitionResponse::error)));
    }

    CompletableFuture<Void> end(Epoch epoch, boolean commit) {
        var request = new EndTxn.Request(id, epoch.producerId(), epoch.number(), commit);
        return tell(ownCoordinator, epoch, EndTxn.API, request, EndTxn.Response::error);
    }

    private <Q extends Record, R extends Record> CompletableFuture<Void> tell(
            FindCoordinator.Request coordinator,
            Epoch epoch,
            Api<Q, R> api,
            Q request,
            Function<R, ErrorCode> errorIn) {
        return send(coordinator, epoch, api, request, errorIn).thenAccept(response -> {});
    }

    private <Q extends Record, R extends Record> CompletableFuture<R> send(
            FindCoordinator.Request coordinator,
            Epoch epoch,
            Api<Q, R> api,
            Q request,
            Function<R, ErrorCode> errorIn) {
        // Counted from now, since the caller may give up while the coordinator is still being looked for.
        epoch.asked(api);
        return find(coordinator)
                .exceptionallyCompose(failure -> {
                    epoch.answered(api);
                    return failedFuture(failure);
                })
                .thenCompose(broker -> connections.send(broker, api, request))
                .thenApply(response -> {
                    ErrorCode error = errorIn.apply(response);
                    if (isConclusive(error)) {
                        epoch.answered(api);
                    }
                    if (error != ErrorCode.NONE) {
                        throw ClientFailure.of(error);
                    }
                    return response;
                })
                .exceptionallyCompose(failure -> {
                    if (!isConclusive(ClientFailure.from(failure).error())) {
                        coordinators.remove(coordinator);
                    }
                    return failedFuture(failure);
                });
    }

    private CompletableFuture<Address> find(FindCoordinator.Request coordinator) {
        Address known = coordinators.get(coordinator);
        if (known != null) {
            return completedFuture(known);
        }
        return bootstrap.findCoordinator(coordinator).thenApply(found -> {
            coordinators.put(coordinator, found);
            return found;
        });
    }

    /** "Not the coordinator" proves nothing: one that is replaced says so after it has written, too. */
    private static boolean isConclusive(ErrorCode error) {
        return error == ErrorCode.CONCURRENT_TRANSACTIONS
                || (!error.isRetriable() && error != ErrorCode.UNKNOWN_SERVER_ERROR);
    }

    private static ErrorCode firstOf(Stream<ErrorCode> errors) {
        return errors.filter(error -> error != ErrorCode.NONE && error != ErrorCode.OPERATION_NOT_ATTEMPTED)
                .findFirst()
                .orElse(ErrorCode.NONE);
    }
}
