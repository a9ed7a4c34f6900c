package dev.logwright.broker.handler;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.CreatePartitions;
import dev.logwright.wire.message.CreatePartitions.Assignment;
import dev.logwright.wire.message.CreatePartitions.Request;
import dev.logwright.wire.message.CreatePartitions.Response;
import dev.logwright.wire.message.CreatePartitions.TopicRequest;
import dev.logwright.wire.message.CreatePartitions.TopicResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Adds partitions. No record moves, so a key's new records may land in another partition than its old ones. */
public final class CreatePartitionsHandler implements Handler<Request, Response> {
    private final Catalog catalog;

    public CreatePartitionsHandler(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public Api<Request, Response> api() {
        return CreatePartitions.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        return Verdict.onEach(
                        request.topics(),
                        TopicRequest::name,
                        CreatePartitionsHandler::change,
                        catalog,
                        request.validateOnly())
                .thenApply(verdicts -> new Response(
                        0,
                        verdicts.stream().map(CreatePartitionsHandler::response).toList()));
    }

    private static Change change(TopicRequest topic) {
        List<Assignment> given = topic.assignments();
        if (given != null && given.isEmpty()) {
            throw new Refusal(
                    ErrorCode.INVALID_REPLICA_ASSIGNMENT, "give one assignment for each new partition, or null");
        }
        List<List<Integer>> assignments = given == null
                ? List.of()
                : given.stream().map(Assignment::brokerIds).toList();
        return new Change.Grow(topic.name(), topic.count(), assignments);
    }

    private static TopicResponse response(Verdict<TopicRequest> verdict) {
        return new TopicResponse(verdict.item().name(), verdict.error(), verdict.reason());
    }
}
