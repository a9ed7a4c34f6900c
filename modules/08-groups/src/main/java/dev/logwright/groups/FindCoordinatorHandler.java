package dev.logwright.groups;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.FindCoordinator.Request;
import dev.logwright.wire.message.FindCoordinator.Response;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Names the leader of a key's partition of an internal topic. The first to ask causes the topic to be made. */
public final class FindCoordinatorHandler implements Handler<Request, Response> {
    private final Catalog catalog;
    private final List<InternalTopic> byKeyType;
    private final InternalTopics internal;

    /** The protocol's key types are 0 for a group and 1 for a transactional id. */
    public FindCoordinatorHandler(Catalog catalog, InternalTopics internal, List<InternalTopic> byKeyType) {
        this.catalog = catalog;
        this.internal = internal;
        this.byKeyType = byKeyType;
    }

    @Override
    public Api<Request, Response> api() {
        return FindCoordinator.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        return Refusal.answering(
                () -> find(request), refusal -> new Response(0, refusal.error(), refusal.reason(), -1, "", -1));
    }

    private CompletableFuture<Response> find(Request request) {
        if (request.keyType() < 0 || request.keyType() >= byKeyType.size()) {
            throw new Refusal(ErrorCode.INVALID_REQUEST, "there are no coordinators of type " + request.keyType());
        }
        InternalTopic topic = byKeyType.get(request.keyType());
        return internal.ensure(topic).thenApply(tried -> {
            Node found = topic.coordinatorOf(request.key(), catalog.cluster());
            return new Response(
                    0,
                    ErrorCode.NONE,
                    null,
                    found.id(),
                    found.address().host(),
                    found.address().port());
        });
    }
}
