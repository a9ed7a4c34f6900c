package dev.logwright.clients.internal.consumer;

import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Connections;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One Fetch request and its answers. */
final class FetchCall {
    static final int NOT_A_REPLICA = -1;
    static final byte READ_UNCOMMITTED = 0;

    private FetchCall() {}

    static CompletableFuture<Map<TopicPartition, Fetch.PartitionResponse>> send(
            Connections connections, Address leader, ConsumerSettings settings, List<Cursor> cursors) {
        var partitions = new LinkedHashMap<TopicPartition, Fetch.PartitionRequest>();
        for (Cursor cursor : cursors) {
            var wanted = new Fetch.PartitionRequest(
                    cursor.partition().partition(),
                    cursor.confirmedIn(),
                    cursor.position().orElseThrow().offset(),
                    /* logStartOffset= */ -1,
                    settings.maxPartitionFetchBytes());
            partitions.put(cursor.partition(), wanted);
        }
        var request = new Fetch.Request(
                NOT_A_REPLICA,
                settings.fetchMaxWaitMillis(),
                settings.fetchMinBytes(),
                settings.fetchMaxBytes(),
                READ_UNCOMMITTED,
                /* sessionId= */ 0,
                /* sessionEpoch= */ -1,
                ByTopic.nest(partitions, Fetch.TopicRequest::new),
                /* forgottenTopics= */ List.of());
        return connections
                .send(leader, Fetch.API, request, settings.fetchMaxWaitMillis())
                .thenApply(FetchCall::answersIn);
    }

    static ByteBuffer batchesIn(Fetch.PartitionResponse answer) {
        return answer.records() instanceof Chunk.Bytes bytes ? bytes.buffer() : ByteBuffer.allocate(0);
    }

    private static Map<TopicPartition, Fetch.PartitionResponse> answersIn(Fetch.Response response) {
        if (response.error() != ErrorCode.NONE) {
            throw ClientFailure.of(response.error());
        }
        return ByTopic.flatten(
                response.topics(),
                Fetch.TopicResponse::name,
                Fetch.TopicResponse::partitions,
                Fetch.PartitionResponse::index);
    }
}
