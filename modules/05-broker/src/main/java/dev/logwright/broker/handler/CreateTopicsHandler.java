package dev.logwright.broker.handler;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.CreateTopics.Assignment;
import dev.logwright.wire.message.CreateTopics.Request;
import dev.logwright.wire.message.CreateTopics.Response;
import dev.logwright.wire.message.CreateTopics.TopicRequest;
import dev.logwright.wire.message.CreateTopics.TopicResponse;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Makes topics. */
public final class CreateTopicsHandler implements Handler<Request, Response> {
    private static final int BROKERS_CHOICE = -1;

    private final Catalog catalog;
    private final TopicPolicy policy;

    public CreateTopicsHandler(Catalog catalog, TopicPolicy policy) {
        this.catalog = catalog;
        this.policy = policy;
    }

    @Override
    public Api<Request, Response> api() {
        return CreateTopics.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        return Verdict.onEach(request.topics(), TopicRequest::name, this::change, catalog, request.validateOnly())
                .thenApply(verdicts -> new Response(
                        0, verdicts.stream().map(CreateTopicsHandler::response).toList()));
    }

    private Change change(TopicRequest topic) {
        boolean hasNumbers = topic.numPartitions() != BROKERS_CHOICE || topic.replicationFactor() != BROKERS_CHOICE;
        if (hasNumbers && !topic.assignments().isEmpty()) {
            throw new Refusal(
                    ErrorCode.INVALID_REQUEST, "give either assignments, or a partition count and replication factor");
        }
        return new Change.Create(
                topic.name(),
                topic.numPartitions() == BROKERS_CHOICE ? policy.partitions() : topic.numPartitions(),
                topic.replicationFactor() == BROKERS_CHOICE ? policy.replicationFactor() : topic.replicationFactor(),
                inPartitionOrder(topic.assignments()),
                topic.configs().stream()
                        .map(config -> new Change.Edit(config.name(), Change.Operation.SET, config.value()))
                        .toList());
    }

    private static List<List<Integer>> inPartitionOrder(List<Assignment> assignments) {
        List<Assignment> sorted = assignments.stream()
                .sorted(Comparator.comparingInt(Assignment::index))
                .toList();
        for (int index = 0; index < sorted.size(); index++) {
            if (sorted.get(index).index() != index) {
                throw new Refusal(
                        ErrorCode.INVALID_REPLICA_ASSIGNMENT,
                        "partitions must be numbered from 0, with no gap or repeat");
            }
        }
        return sorted.stream().map(Assignment::brokerIds).toList();
    }

    private static TopicResponse response(Verdict<TopicRequest> verdict) {
        return new TopicResponse(verdict.item().name(), verdict.error(), verdict.reason());
    }
}
