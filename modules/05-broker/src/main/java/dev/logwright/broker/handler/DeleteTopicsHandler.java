package dev.logwright.broker.handler;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.DeleteTopics.Request;
import dev.logwright.wire.message.DeleteTopics.Response;
import dev.logwright.wire.message.DeleteTopics.TopicResponse;
import java.util.concurrent.CompletableFuture;

/** Deletes topics. */
public final class DeleteTopicsHandler implements Handler<Request, Response> {
    private final Catalog catalog;
    private final TopicPolicy policy;

    public DeleteTopicsHandler(Catalog catalog, TopicPolicy policy) {
        this.catalog = catalog;
        this.policy = policy;
    }

    @Override
    public Api<Request, Response> api() {
        return DeleteTopics.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        return Verdict.onEach(request.topicNames(), name -> name, this::change, catalog, false)
                .thenApply(verdicts -> new Response(
                        0,
                        verdicts.stream()
                                .map(verdict -> new TopicResponse(verdict.item(), verdict.error()))
                                .toList()));
    }

    private Change change(String name) {
        if (!policy.allowDelete()) {
            throw new Refusal(ErrorCode.TOPIC_DELETION_DISABLED, "delete.topic.enable is false");
        }
        return new Change.Delete(name);
    }
}
