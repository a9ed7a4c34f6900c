package dev.logwright.clients.internal.consumer;

import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Connections;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;

/** One Fetch request and its answers. */
final class FetchCall {
    static final int NOT_A_REPLICA = -1;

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
                settings.isolationLevel(),
                /* sessionId= */ 0,
                /* sessionEpoch= */ -1,
                ByTopic.nest(partitions, Fetch.TopicRequest::new),
                /* forgottenTopics= */ List.of());
        return connections
                .send(leader, Fetch.API, request, settings.fetchMaxWaitMillis())
                .thenApply(FetchCall::answersIn);
    }

    /** Returns the batches, with an empty one in place of each that was aborted, for the position to move past. */
    static List<RecordBatch> batchesIn(Fetch.PartitionResponse answer) {
        List<RecordBatch> batches =
                answer.records() instanceof Chunk.Bytes bytes ? RecordBatch.split(bytes.buffer()) : List.of();
        if (answer.abortedTransactions() == null || answer.abortedTransactions().isEmpty()) {
            return batches;
        }
        // A damaged header cannot be judged. Its batch is left as it is, and reading stops there.
        List<RecordBatch> sound =
                batches.stream().takeWhile(RecordBatch::hasValidChecksum).toList();
        var visible = new TreeSet<Long>();
        ReadCommitted.filter(sound, answer.abortedTransactions()).forEach(batch -> visible.add(batch.baseOffset()));
        var result = new ArrayList<>(batches);
        result.subList(0, sound.size())
                .replaceAll(batch -> visible.contains(batch.baseOffset())
                        ? batch
                        : RecordBatch.filler(
                                batch.baseOffset(),
                                batch.nextOffset(),
                                batch.header().leaderEpoch(),
                                batch.maxTimestamp()));
        return result;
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
