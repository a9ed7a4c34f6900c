package dev.logwright.replication;

import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.Waits;
import dev.logwright.coordination.ControllerLink;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.replication.ReplicaFetch.Answer;
import dev.logwright.replication.ReplicaFetch.Request;
import dev.logwright.replication.ReplicaFetch.Response;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Serves followers. Like a consumer's, the fetch waits in purgatory; unlike it, it reads past the high watermark. */
final class ReplicaFetchHandler implements Handler<Request, Response> {
    private static final int MOST_BYTES_IN_A_RESPONSE = 10 << 20;

    private final ControllerLink controller;
    private final Waits waits;
    private final Function<TopicPartition, Optional<Leader>> leaders;

    ReplicaFetchHandler(ControllerLink controller, Waits waits, Function<TopicPartition, Optional<Leader>> leaders) {
        this.controller = controller;
        this.waits = waits;
        this.leaders = leaders;
    }

    @Override
    public Api<Request, Response> api() {
        return ReplicaFetch.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        if (!request.follower().hasSameSecretAs(controller.credentials())) {
            return CompletableFuture.completedFuture(new Response(ErrorCode.CLUSTER_AUTHORIZATION_FAILED, List.of()));
        }
        List<Pull> pulls = request.positions().stream()
                .map(position -> new Pull(request.follower(), position, leaders))
                .toList();
        pulls.forEach(Pull::arrive);
        CompletableFuture<Boolean> wait = waits.await(
                pulls.stream().map(Pull::partition).toList(),
                request.maxWaitMs(),
                () -> pulls.stream().anyMatch(Pull::isWorthAnswering));
        exchange.waitsOn(pulls.size(), () -> wait.complete(false));
        return wait.thenApply(ready -> answer(pulls, request.maxBytes()));
    }

    private static Response answer(List<Pull> pulls, int maxBytesEach) {
        var answers = new ArrayList<Answer>();
        long room = MOST_BYTES_IN_A_RESPONSE;
        for (Pull pull : pulls) {
            Answer answer = pull.answer((int) Math.max(0, Math.min(maxBytesEach, room)), room > 0);
            answers.add(answer);
            room -= answer.records().size();
        }
        return new Response(ErrorCode.NONE, answers);
    }
}
