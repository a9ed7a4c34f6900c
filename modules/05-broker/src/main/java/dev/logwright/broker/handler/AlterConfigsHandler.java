package dev.logwright.broker.handler;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AlterConfigs;
import dev.logwright.wire.message.AlterConfigs.Request;
import dev.logwright.wire.message.AlterConfigs.ResourceRequest;
import dev.logwright.wire.message.AlterConfigs.ResourceResponse;
import dev.logwright.wire.message.AlterConfigs.Response;
import dev.logwright.wire.message.DescribeConfigs;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Replaces all of a topic's settings: the older way, in which whatever a client forgets to mention is reset. */
public final class AlterConfigsHandler implements Handler<Request, Response> {
    private final Catalog catalog;

    public AlterConfigsHandler(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public Api<Request, Response> api() {
        return AlterConfigs.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        return Verdict.onEach(
                        request.resources(),
                        resource -> resource.type() + ":" + resource.name(),
                        AlterConfigsHandler::change,
                        catalog,
                        request.validateOnly())
                .thenApply(verdicts -> new Response(
                        0, verdicts.stream().map(AlterConfigsHandler::response).toList()));
    }

    static void requireTopic(byte resourceType) {
        if (resourceType != DescribeConfigs.RESOURCE_TOPIC) {
            throw new Refusal(
                    ErrorCode.INVALID_REQUEST,
                    "only a topic's settings can be changed while the broker runs; a broker reads its own at start-up");
        }
    }

    private static Change change(ResourceRequest resource) {
        requireTopic(resource.type());
        List<Change.Edit> edits = resource.configs().stream()
                .map(config -> new Change.Edit(config.name(), Change.Operation.SET, config.value()))
                .toList();
        return new Change.Configure(resource.name(), true, edits);
    }

    private static ResourceResponse response(Verdict<ResourceRequest> verdict) {
        return new ResourceResponse(
                verdict.error(),
                verdict.reason(),
                verdict.item().type(),
                verdict.item().name());
    }
}
