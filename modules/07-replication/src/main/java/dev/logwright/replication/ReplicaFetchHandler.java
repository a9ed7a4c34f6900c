package dev.logwright.replication;

import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.Waits;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.replication.ReplicaFetch.Answer;
import dev.logwright.replication.ReplicaFetch.PartitionAnswer;
import dev.logwright.replication.ReplicaFetch.Request;
import dev.logwright.replication.ReplicaFetch.Response;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Serves followers. Like a consumer's, the fetch waits in purgatory; unlike it, it reads past the high watermark. */
final class ReplicaFetchHandler implements Handler<Request, Response> {
    private static final int MOST_BYTES_IN_A_RESPONSE = 10 << 20;

    private final Context context;
    private final Waits waits;
    private final Function<TopicPartition, Optional<Leader>> leaders;
    private final Map<Integer, FetchSession> sessionsByFollower = new TreeMap<>();
    private long lastSessionId;

    ReplicaFetchHandler(Context context, Waits waits, Function<TopicPartition, Optional<Leader>> leaders) {
        this.context = context;
        this.waits = waits;
        this.leaders = leaders;
    }

    @Override
    public Api<Request, Response> api() {
        return ReplicaFetch.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        if (!request.follower().hasSameSecretAs(context.controller().credentials())) {
            return CompletableFuture.completedFuture(Response.refusing(ErrorCode.CLUSTER_AUTHORIZATION_FAILED));
        }
        return sessionOf(request)
                .map(session -> serve(session, request, exchange))
                .orElseGet(() ->
                        CompletableFuture.completedFuture(Response.refusing(ErrorCode.FETCH_SESSION_ID_NOT_FOUND)));
    }

    /** A follower has one session, so a late request from a connection that it gave up can cost it the present one. */
    private Optional<FetchSession> sessionOf(Request request) {
        int follower = request.follower().brokerId();
        Optional<FetchSession> present = Optional.ofNullable(sessionsByFollower.get(follower));
        if (request.sessionId() != ReplicaFetch.NEW_SESSION) {
            return present.filter(session -> session.id() == request.sessionId());
        }
        present.ifPresent(FetchSession::end);
        var session = new FetchSession(++lastSessionId, context, waits, request.maxWaitMs());
        sessionsByFollower.put(follower, session);
        return Optional.of(session);
    }

    private CompletableFuture<Response> serve(FetchSession session, Request request, Exchange exchange) {
        for (ReplicaFetch.Position position : request.positions()) {
            var pull = new Pull(request.follower(), position, leaders);
            pull.arrive();
            session.hold(pull);
        }
        exchange.waitsOn(request.positions().size(), session::end);
        return session.next()
                .thenApply(pulls -> new Response(ErrorCode.NONE, session.id(), answer(pulls, request.maxBytes())));
    }

    private static List<PartitionAnswer> answer(List<Pull> pulls, int maxBytesEach) {
        var answers = new ArrayList<PartitionAnswer>();
        long room = MOST_BYTES_IN_A_RESPONSE;
        for (Pull pull : pulls) {
            Answer answer = pull.answer((int) Math.max(0, Math.min(maxBytesEach, room)), room > 0);
            answers.add(new PartitionAnswer(pull.partition(), answer));
            room -= answer.payload().size();
        }
        return answers;
    }
}
