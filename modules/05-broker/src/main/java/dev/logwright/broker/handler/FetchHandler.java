package dev.logwright.broker.handler;

import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Chunk;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.Fetch.PartitionRequest;
import dev.logwright.wire.message.Fetch.PartitionResponse;
import dev.logwright.wire.message.Fetch.Request;
import dev.logwright.wire.message.Fetch.Response;
import dev.logwright.wire.message.Fetch.TopicRequest;
import dev.logwright.wire.message.Fetch.TopicResponse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Serves consumers. With too little to read, the request waits: a <em>long poll</em>, which has the latency of a push
 * while the consumer keeps control of the pace. The records in a response are ranges of files, not yet read.
 */
public final class FetchHandler implements Handler<Request, Response> {
    static final byte READ_COMMITTED = 1;

    /** As a response's session id, it tells the client that no fetch session was made for it. */
    private static final int NO_SESSION = 0;

    private final Partitions partitions;
    private final int maxResponseBytes;

    public FetchHandler(Partitions partitions, int maxResponseBytes) {
        this.partitions = partitions;
        this.maxResponseBytes = maxResponseBytes;
    }

    @Override
    public Api<Request, Response> api() {
        return Fetch.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        if (request.sessionEpoch() > 0) {
            return CompletableFuture.completedFuture(
                    new Response(0, ErrorCode.FETCH_SESSION_ID_NOT_FOUND, NO_SESSION, List.of()));
        }
        List<PartitionFetch> sources = sources(request);
        int maxBytes = Math.min(request.maxBytes(), maxResponseBytes);
        int minBytes = Math.min(request.minBytes(), maxResponseBytes);
        CompletableFuture<Boolean> wait = partitions
                .waits()
                .await(
                        sources.stream().map(PartitionFetch::id).toList(),
                        request.maxWaitMs(),
                        () -> FetchLimits.isReady(sources, minBytes));
        exchange.waitsOn(sources.size(), () -> wait.complete(false));
        return wait.thenApply(ready -> response(sources, FetchLimits.read(sources, maxBytes)));
    }

    /** A partition that is named twice is read once, from where its last mention says. */
    private List<PartitionFetch> sources(Request request) {
        boolean readCommitted = request.isolationLevel() == READ_COMMITTED;
        var sources = new LinkedHashMap<TopicPartition, PartitionFetch>();
        for (TopicRequest topic : request.topics()) {
            for (PartitionRequest partition : topic.partitions()) {
                var id = new TopicPartition(topic.name(), partition.index());
                sources.put(id, new PartitionFetch(partitions, id, partition, readCommitted));
            }
        }
        return List.copyOf(sources.values());
    }

    private static Response response(List<PartitionFetch> sources, List<Chunk> records) {
        var byTopic = new LinkedHashMap<String, List<PartitionResponse>>();
        for (int i = 0; i < sources.size(); i++) {
            PartitionFetch source = sources.get(i);
            byTopic.computeIfAbsent(source.id().topic(), topic -> new ArrayList<>())
                    .add(source.response(records.get(i)));
        }
        var topics = new ArrayList<TopicResponse>();
        byTopic.forEach((topic, responses) -> topics.add(new TopicResponse(topic, responses)));
        return new Response(0, ErrorCode.NONE, NO_SESSION, topics);
    }
}
