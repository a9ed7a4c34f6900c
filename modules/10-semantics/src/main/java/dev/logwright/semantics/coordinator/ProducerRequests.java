package dev.logwright.semantics.coordinator;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.groups.InternalTopic;
import dev.logwright.groups.InternalTopics;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AddOffsetsToTxn;
import dev.logwright.wire.message.AddPartitionsToTxn;
import dev.logwright.wire.message.EndTxn;
import dev.logwright.wire.message.InitProducerId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Serves producers. Each request is decided on what the log says, and answered once its outcome is in the log too. */
record ProducerRequests(
        Environment environment,
        TransactionSettings settings,
        InternalTopics internal,
        InternalTopic offsetsTopic,
        TransactionCoordinator coordinator) {

    CompletableFuture<InitProducerId.Response> init(InitProducerId.Request request) {
        return Refusal.answering(
                () -> identify(request)
                        .thenApply(given ->
                                new InitProducerId.Response(0, ErrorCode.NONE, given.producerId(), given.epoch())),
                refusal -> new InitProducerId.Response(0, refusal.error(), -1, (short) -1));
    }

    /** All are added, or none. */
    CompletableFuture<AddPartitionsToTxn.Response> addPartitions(AddPartitionsToTxn.Request request) {
        List<TopicPartition> wanted = request.topics().stream()
                .flatMap(topic -> topic.partitions().stream().map(index -> new TopicPartition(topic.name(), index)))
                .toList();
        if (wanted.stream().anyMatch(partition -> objection(partition) != ErrorCode.NONE)) {
            return completedFuture(report(
                    request,
                    partition -> objection(partition) == ErrorCode.NONE
                            ? ErrorCode.OPERATION_NOT_ATTEMPTED
                            : objection(partition)));
        }
        var sender = new Identity(request.producerId(), request.producerEpoch());
        return change(request.transactionalId(), state -> TransactionRule.add(state, sender, wanted, now()))
                .thenApply(outcome -> report(request, partition -> outcome));
    }

    /** A group's offsets are records in one partition of {@code __consumer_offsets}, so that is added like any other. */
    CompletableFuture<AddOffsetsToTxn.Response> addOffsets(AddOffsetsToTxn.Request request) {
        var sender = new Identity(request.producerId(), request.producerEpoch());
        return internal.ensure(offsetsTopic)
                .thenCompose(tried -> change(request.transactionalId(), state -> {
                    TopicPartition home = offsetsTopic
                            .homeOf(request.groupId(), coordinator.cluster())
                            .orElseThrow(
                                    () -> new Refusal(ErrorCode.COORDINATOR_NOT_AVAILABLE, "no group has a home yet"));
                    return TransactionRule.add(state, sender, List.of(home), now());
                }))
                .thenApply(outcome -> new AddOffsetsToTxn.Response(0, outcome));
    }

    CompletableFuture<EndTxn.Response> end(EndTxn.Request request) {
        var sender = new Identity(request.producerId(), request.producerEpoch());
        return change(
                        request.transactionalId(),
                        state -> TransactionRule.end(state, sender, request.committed(), now()))
                .thenApply(outcome -> new EndTxn.Response(0, outcome));
    }

    /** A producer that is only idempotent just gets an id. One with a transactional id becomes that id's owner. */
    private CompletableFuture<Identity> identify(InitProducerId.Request request) {
        if ((request.producerId() == Identity.NONE.producerId())
                != (request.producerEpoch() == Identity.NONE.epoch())) {
            throw new Refusal(ErrorCode.INVALID_REQUEST, "give both a producer id and an epoch, or neither");
        }
        String id = request.transactionalId();
        if (id == null) {
            return completedFuture(newProducer());
        }
        if (id.isEmpty()) {
            throw new Refusal(ErrorCode.INVALID_REQUEST, "a transactional id cannot be empty");
        }
        int timeout = request.transactionTimeoutMs();
        if (timeout <= 0 || timeout > settings.get(TransactionSettings.MAX_TIMEOUT_MS)) {
            throw new Refusal(ErrorCode.INVALID_TRANSACTION_TIMEOUT, "the timeout cannot be " + timeout);
        }
        var sender = new Identity(request.producerId(), request.producerEpoch());
        if (!sender.equals(Identity.NONE) && (sender.producerId() < 0 || sender.epoch() < 0)) {
            throw new Refusal(ErrorCode.INVALID_REQUEST, "a producer's id and epoch cannot be negative");
        }
        Transaction current = coordinator.shardOf(id).settled(id).orElse(null);
        Transaction next = current == null
                ? Transaction.fresh(newProducer(), sender, timeout, now())
                : Succession.next(current, sender, timeout, this::newProducer, now());
        return coordinator.store(id, current, next).thenApply(stored -> {
            if (next.status().isPreparing()) {
                throw new Refusal(ErrorCode.CONCURRENT_TRANSACTIONS, "the last transaction is being aborted");
            }
            return next.owner();
        });
    }

    /** Applies a rule to an id's state, stores what it gives, and says how that ended. */
    private CompletableFuture<ErrorCode> change(String id, UnaryOperator<Transaction> rule) {
        return Refusal.answering(
                () -> {
                    Transaction current = coordinator
                            .shardOf(id)
                            .settled(id)
                            .orElseThrow(() -> new Refusal(ErrorCode.INVALID_PRODUCER_ID_MAPPING, "the id is unknown"));
                    Succession.requireUsable(current);
                    return coordinator.store(id, current, rule.apply(current)).thenApply(stored -> ErrorCode.NONE);
                },
                Refusal::error);
    }

    /**
     * An id is 63 random bits, so that brokers need neither agree on ids nor store them. Even on a partition with 50,000
     * producers, a newcomer has one chance in 10<sup>14</sup> of being taken for another.
     */
    private Identity newProducer() {
        return new Identity(environment.random().nextLong() >>> 1, (short) 0);
    }

    private ErrorCode objection(TopicPartition partition) {
        if (Topic.isInternal(partition.topic())) {
            return ErrorCode.TOPIC_AUTHORIZATION_FAILED;
        }
        return coordinator.cluster().placementOf(partition).isEmpty()
                ? ErrorCode.UNKNOWN_TOPIC_OR_PARTITION
                : ErrorCode.NONE;
    }

    private static AddPartitionsToTxn.Response report(
            AddPartitionsToTxn.Request request, Function<TopicPartition, ErrorCode> outcome) {
        return new AddPartitionsToTxn.Response(
                0,
                request.topics().stream()
                        .map(topic -> new AddPartitionsToTxn.TopicResponse(
                                topic.name(),
                                topic.partitions().stream()
                                        .map(index -> new AddPartitionsToTxn.PartitionResponse(
                                                index, outcome.apply(new TopicPartition(topic.name(), index))))
                                        .toList()))
                        .toList());
    }

    private long now() {
        return environment.clock().wallMillis();
    }
}
