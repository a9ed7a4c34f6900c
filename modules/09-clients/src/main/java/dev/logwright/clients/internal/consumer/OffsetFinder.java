package dev.logwright.clients.internal.consumer;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.clients.internal.ByTopic;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.clients.internal.Connections;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.ListOffsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Asks a partition's leader where its log begins or ends. */
final class OffsetFinder {
    private final Connections connections;
    private final Cluster cluster;

    OffsetFinder(Connections connections, Cluster cluster) {
        this.connections = connections;
        this.cluster = cluster;
    }

    /** Makes one attempt. The timestamp is {@link ListOffsets#EARLIEST} or {@link ListOffsets#LATEST}. */
    CompletableFuture<Long> find(TopicPartition partition, long timestamp) {
        var wanted = new ListOffsets.PartitionRequest(partition.partition(), /* currentLeaderEpoch= */ -1, timestamp);
        var topic = new ListOffsets.TopicRequest(partition.topic(), List.of(wanted));
        var request = new ListOffsets.Request(FetchCall.NOT_A_REPLICA, FetchCall.READ_UNCOMMITTED, List.of(topic));
        return cluster.findLeader(partition)
                .thenCompose(leader -> connections.send(leader, ListOffsets.API, request))
                .thenApply(OffsetFinder::offsetIn)
                .exceptionallyCompose(failure -> {
                    cluster.reconsider(partition, ClientFailure.from(failure));
                    return failedFuture(failure);
                });
    }

    private static long offsetIn(ListOffsets.Response response) {
        ListOffsets.PartitionResponse answer = response.topics().stream()
                .flatMap(topic -> topic.partitions().stream())
                .findFirst()
                .orElseThrow(ByTopic::leftOut);
        if (answer.error() != ErrorCode.NONE) {
            throw ClientFailure.of(answer.error());
        }
        return answer.offset();
    }
}
