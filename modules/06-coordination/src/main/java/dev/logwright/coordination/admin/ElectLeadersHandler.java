package dev.logwright.coordination.admin;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.ElectLeaders;
import dev.logwright.wire.message.ElectLeaders.PartitionResponse;
import dev.logwright.wire.message.ElectLeaders.Request;
import dev.logwright.wire.message.ElectLeaders.Response;
import dev.logwright.wire.message.ElectLeaders.TopicRequest;
import dev.logwright.wire.message.ElectLeaders.TopicResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gives partitions back to their preferred replicas, or gives those without a leader to any replica that runs. */
final class ElectLeadersHandler implements Handler<Request, Response> {
    private final Catalog catalog;

    ElectLeadersHandler(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public Api<Request, Response> api() {
        return ElectLeaders.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        boolean unclean = request.electionType() == ElectLeaders.UNCLEAN;
        if (!unclean && request.electionType() != ElectLeaders.PREFERRED) {
            return CompletableFuture.completedFuture(new Response(0, ErrorCode.INVALID_REQUEST, List.of()));
        }
        List<TopicRequest> topics = request.topics();
        List<Change.Elect> elections = topics == null
                ? whereNeeded(unclean)
                : Selection.named(topics, TopicRequest::name, TopicRequest::partitions).stream()
                        .map(id -> new Change.Elect(id.topic(), id.partition(), unclean))
                        .toList();
        return Outcome.ofEach(elections, catalog).thenApply(outcomes -> {
            var answers = new ByTopic<PartitionResponse>();
            for (Outcome<Change.Elect> outcome : outcomes) {
                if (topics != null || outcome.error() != ErrorCode.ELECTION_NOT_NEEDED) {
                    answers.add(
                            outcome.change().topic(),
                            new PartitionResponse(outcome.change().partition(), outcome.error(), outcome.reason()));
                }
            }
            return new Response(0, ErrorCode.NONE, answers.toList(TopicResponse::new));
        });
    }

    /** Spares the controller a question about every partition. It still judges those that remain. */
    private List<Change.Elect> whereNeeded(boolean unclean) {
        List<Change.Elect> elections = new ArrayList<>();
        for (Topic topic : catalog.cluster().topics().values()) {
            for (int index = 0; index < topic.partitions().size(); index++) {
                Placement placement = topic.partitions().get(index);
                int preferred = placement.replicas().get(0);
                if (unclean ? placement.leader() == Placement.NO_LEADER : placement.leader() != preferred) {
                    elections.add(new Change.Elect(topic.name(), index, unclean));
                }
            }
        }
        return elections;
    }
}
