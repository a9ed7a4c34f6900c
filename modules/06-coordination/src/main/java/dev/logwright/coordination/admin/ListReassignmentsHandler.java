package dev.logwright.coordination.admin;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Placement.Move;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.ListPartitionReassignments;
import dev.logwright.wire.message.ListPartitionReassignments.PartitionResponse;
import dev.logwright.wire.message.ListPartitionReassignments.Request;
import dev.logwright.wire.message.ListPartitionReassignments.Response;
import dev.logwright.wire.message.ListPartitionReassignments.TopicRequest;
import dev.logwright.wire.message.ListPartitionReassignments.TopicResponse;
import java.util.concurrent.CompletableFuture;

/** Lists the moves that are under way, as far as this broker has heard. */
final class ListReassignmentsHandler implements Handler<Request, Response> {
    private final Catalog catalog;

    ListReassignmentsHandler(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public Api<Request, Response> api() {
        return ListPartitionReassignments.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        var wanted = Selection.namedOrAll(request.topics(), TopicRequest::name, TopicRequest::partitions);
        var answers = new ByTopic<PartitionResponse>();
        for (Topic topic : catalog.cluster().topics().values()) {
            for (int index = 0; index < topic.partitions().size(); index++) {
                Placement placement = topic.partitions().get(index);
                Move move = placement.move();
                if (!move.equals(Move.NONE) && wanted.test(new TopicPartition(topic.name(), index))) {
                    answers.add(
                            topic.name(),
                            new PartitionResponse(index, placement.replicas(), move.adding(), move.removing()));
                }
            }
        }
        return CompletableFuture.completedFuture(
                new Response(0, ErrorCode.NONE, null, answers.toList(TopicResponse::new)));
    }
}
