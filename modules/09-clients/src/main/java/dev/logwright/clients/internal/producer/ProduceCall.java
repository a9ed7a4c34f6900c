package dev.logwright.clients.internal.producer;

import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Connections;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Produce;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One Produce request and its answers. */
final class ProduceCall {
    private ProduceCall() {}

    /** With {@code acks=0} no response comes, so every batch counts as written, at an unknown offset, once it is sent. */
    static CompletableFuture<Map<TopicPartition, Produce.PartitionResponse>> send(
            Connections connections, Address leader, ProducerSettings settings, Map<TopicPartition, Chunk> batches) {
        var partitions = new LinkedHashMap<TopicPartition, Produce.PartitionRequest>();
        batches.forEach((name, bytes) -> partitions.put(name, new Produce.PartitionRequest(name.partition(), bytes)));
        var request = new Produce.Request(
                settings.transactionalId(),
                settings.acks(),
                settings.client().requestTimeoutMillis(),
                ByTopic.nest(partitions, Produce.TopicRequest::new));
        if (settings.acks() == 0) {
            return connections
                    .sendWithoutReply(leader, Produce.API, request)
                    .thenApply(sent -> assumed(batches.keySet()));
        }
        return connections
                .send(leader, Produce.API, request)
                .thenApply(response -> ByTopic.flatten(
                        response.topics(),
                        Produce.TopicResponse::name,
                        Produce.TopicResponse::partitions,
                        Produce.PartitionResponse::index));
    }

    static ClientFailure explain(ErrorCode error, int bytes, int records) {
        if (error == ErrorCode.INVALID_PRODUCER_EPOCH) {
            return new ClientFailure(error, "its transaction has timed out, or a newer producer has fenced this one");
        }
        if (error != ErrorCode.MESSAGE_TOO_LARGE) {
            return ClientFailure.of(error);
        }
        String size = bytes + " bytes, more than the topic's max.message.bytes";
        return new ClientFailure(
                error,
                records == 1
                        ? "the record needs " + size
                        : "a batch of " + records + " records needs " + size + ", so lower batch.size");
    }

    private static Map<TopicPartition, Produce.PartitionResponse> assumed(Set<TopicPartition> partitions) {
        var answers = new LinkedHashMap<TopicPartition, Produce.PartitionResponse>();
        for (TopicPartition name : partitions) {
            answers.put(name, new Produce.PartitionResponse(name.partition(), ErrorCode.NONE, -1, -1, -1));
        }
        return answers;
    }
}
