package dev.logwright.broker.handler;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Change.Operation;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.DescribeConfigs;
import dev.logwright.wire.message.IncrementalAlterConfigs;
import dev.logwright.wire.message.IncrementalAlterConfigs.Request;
import dev.logwright.wire.message.IncrementalAlterConfigs.ResourceRequest;
import dev.logwright.wire.message.IncrementalAlterConfigs.ResourceResponse;
import dev.logwright.wire.message.IncrementalAlterConfigs.Response;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Changes some of a topic's settings, and leaves the rest alone. */
public final class IncrementalAlterConfigsHandler implements Handler<Request, Response> {
    private static final List<String> THROTTLES = List.of(
            "leader.replication.throttled.replicas",
            "follower.replication.throttled.replicas",
            "leader.replication.throttled.rate",
            "follower.replication.throttled.rate",
            "replica.alter.log.dirs.io.max.bytes.per.second");

    private final Catalog catalog;

    public IncrementalAlterConfigsHandler(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public Api<Request, Response> api() {
        return IncrementalAlterConfigs.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        return Verdict.onEach(
                        request.resources(),
                        resource -> resource.type() + ":" + resource.name(),
                        resource -> alter(resource, request.validateOnly()))
                .thenApply(verdicts -> new Response(
                        0,
                        verdicts.stream()
                                .map(IncrementalAlterConfigsHandler::response)
                                .toList()));
    }

    private CompletableFuture<Void> alter(ResourceRequest resource, boolean validateOnly) {
        List<Change.Edit> edits = resource.configs().stream()
                .map(config -> new Change.Edit(config.name(), operation(config.operation()), config.value()))
                .toList();
        List<Change.Edit> additions = edits.stream()
                .filter(edit -> edit.operation() != Operation.DELETE)
                .toList();
        additions.forEach(IncrementalAlterConfigsHandler::requireValue);
        additions.forEach(IncrementalAlterConfigsHandler::refuseThrottle);
        // A broker has nothing to delete. Kafka's reassignment tool tries all the same, to clear away its throttles.
        if (resource.type() == DescribeConfigs.RESOURCE_BROKER && additions.isEmpty()) {
            return CompletableFuture.completedFuture(null);
        }
        AlterConfigsHandler.requireTopic(resource.type());
        return catalog.submit(new Change.Configure(resource.name(), false, edits), validateOnly);
    }

    private static void requireValue(Change.Edit edit) {
        if (edit.value() == null) {
            throw new Refusal(ErrorCode.INVALID_REQUEST, edit.name() + " needs a value");
        }
    }

    private static void refuseThrottle(Change.Edit edit) {
        if (THROTTLES.contains(edit.name())) {
            throw new Refusal(
                    ErrorCode.INVALID_CONFIG,
                    "Logwright does not throttle replication, so " + edit.name()
                            + " cannot be set; move the partitions without a throttle");
        }
    }

    private static Operation operation(byte code) {
        return switch (code) {
            case IncrementalAlterConfigs.SET -> Operation.SET;
            case IncrementalAlterConfigs.DELETE -> Operation.DELETE;
            case IncrementalAlterConfigs.APPEND -> Operation.APPEND;
            case IncrementalAlterConfigs.SUBTRACT -> Operation.SUBTRACT;
            default -> throw new Refusal(ErrorCode.INVALID_REQUEST, "there is no operation " + code + " on a setting");
        };
    }

    private static ResourceResponse response(Verdict<ResourceRequest> verdict) {
        return new ResourceResponse(
                verdict.error(),
                verdict.reason(),
                verdict.item().type(),
                verdict.item().name());
    }
}
