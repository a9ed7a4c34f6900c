package dev.logwright.coordination.admin;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.AlterPartitionReassignments;
import dev.logwright.wire.message.AlterPartitionReassignments.PartitionResponse;
import dev.logwright.wire.message.AlterPartitionReassignments.Request;
import dev.logwright.wire.message.AlterPartitionReassignments.Response;
import dev.logwright.wire.message.AlterPartitionReassignments.TopicResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Starts moves, or calls them off. It answers once the controller has recorded that, long before a move ends. */
final class AlterReassignmentsHandler implements Handler<Request, Response> {
    private final Catalog catalog;

    AlterReassignmentsHandler(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public Api<Request, Response> api() {
        return AlterPartitionReassignments.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        List<Change.Reassign> moves = request.topics().stream()
                .flatMap(topic -> topic.partitions().stream()
                        .map(partition -> new Change.Reassign(topic.name(), partition.index(), partition.replicas())))
                .toList();
        return Outcome.ofEach(moves, catalog).thenApply(outcomes -> {
            var answers = new ByTopic<PartitionResponse>();
            for (Outcome<Change.Reassign> outcome : outcomes) {
                Change.Reassign move = outcome.change();
                answers.add(move.topic(), new PartitionResponse(move.partition(), outcome.error(), outcome.reason()));
            }
            return new Response(0, ErrorCode.NONE, null, answers.toList(TopicResponse::new));
        });
    }
}
